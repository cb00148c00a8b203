find_package(ZLIB REQUIRED)

laige_add_tests(laige_art_tests
  aseprite_limits_test.cpp
  aseprite_picture_test.cpp
  aseprite_scene_test.cpp
  aseprite_writer.cpp
  export_test.cpp
  image_file_test.cpp)
target_link_libraries(laige_art_tests PRIVATE ZLIB::ZLIB)
