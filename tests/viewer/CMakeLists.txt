laige_add_tests(laige_viewer_tests
  change_listener_test.cpp
  edits_text_test.cpp
  fitted_camera_test.cpp
  material_check_test.cpp
  painting_test.cpp
  saving_test.cpp
  scene_edits_test.cpp
  ${PROJECT_SOURCE_DIR}/cli/file_changes_linux.cpp
  ${PROJECT_SOURCE_DIR}/cli/viewer/edits_text.cpp)
target_include_directories(laige_viewer_tests PRIVATE ${PROJECT_SOURCE_DIR}/cli)
