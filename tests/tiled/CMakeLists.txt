find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

laige_add_tests(laige_tiled_tests
  data_test.cpp
  errors_test.cpp
  formats_test.cpp
  import_test.cpp
  map_workspace.cpp
  picture_test.cpp)
target_link_libraries(laige_tiled_tests PRIVATE ZLIB::ZLIB zstd::libzstd_static)
