# Slopes, shapes, turns, cuts and silhouettes.
laige_add_tests(laige_solids_tests
  cards_and_walls_test.cpp
  cuts_test.cpp
  fading_test.cpp
  outlines_test.cpp
  seams_test.cpp
  shape_files_test.cpp
  shapes_test.cpp
  silhouettes_test.cpp
  slope_edits_test.cpp
  slopes_test.cpp
  turns_test.cpp
  ${PROJECT_SOURCE_DIR}/cli/viewing/outlines.cpp)
target_include_directories(laige_solids_tests PRIVATE ${PROJECT_SOURCE_DIR}/cli)
laige_add_driver_test(Es3.Solids laige_solids_tests ENVIRONMENT ${on_es}
  ONLY Shapes.Pictures* Fading.ACardBefore* Silhouettes.Show* Slopes.Cliffs* Slopes.ASpriteOnTheGround*)
