laige_add_tests(laige_viewer_tests
  change_listener_test.cpp
  edits_text_test.cpp
  fitted_camera_test.cpp
  light_test.cpp
  material_check_test.cpp
  painting_test.cpp
  saving_test.cpp
  scene_edits_test.cpp
  ${PROJECT_SOURCE_DIR}/cli/viewer/edits_text.cpp)
target_link_libraries(laige_viewer_tests PRIVATE laige_file_changes)
