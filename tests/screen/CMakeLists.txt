laige_add_tests(laige_screen_tests
  blend_test.cpp
  bmfont_test.cpp
  outline_font_test.cpp
  reload_test.cpp
  screen_sprite_test.cpp
  selection_test.cpp
  text_test.cpp)
laige_add_driver_test(Es3.Screen laige_screen_tests ENVIRONMENT ${on_es} ONLY Blending.* Reload.* ScreenSprites.* Lettering.*)
laige_add_driver_test(Softpipe.Screen laige_screen_tests ENVIRONMENT GALLIUM_DRIVER=softpipe LAIGE_TEST_API=core
  ONLY Blending.Overlapping*)
