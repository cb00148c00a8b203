# Light, shadows, fog and sight.
laige_add_tests(laige_light_tests fog_test.cpp lamps_test.cpp shadows_test.cpp sight_test.cpp unlit_art_test.cpp)
set(on_every_driver Shadows.LightPassesUnder* Shadows.PreDrawnRamps* FogOfWar.Darkens*)
laige_add_driver_test(Es3.Light laige_light_tests ENVIRONMENT ${on_es}
  ONLY ${on_every_driver} Shadows.CardsAre* Light.Overlays* UnlitArt.AMask*)
laige_add_driver_test(Zink.Light laige_light_tests ENVIRONMENT GALLIUM_DRIVER=zink LAIGE_TEST_API=core
  ONLY ${on_every_driver})
