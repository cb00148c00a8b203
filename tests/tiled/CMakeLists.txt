find_package(ZLIB REQUIRED)

laige_add_tests(laige_tiled_tests
  data_test.cpp
  errors_test.cpp
  formats_test.cpp
  ground_test.cpp
  import_test.cpp
  map_workspace.cpp
  objects_test.cpp
  picture_test.cpp
  properties_test.cpp
  settings_test.cpp
  shapes_test.cpp
  solids_test.cpp
  terrains_test.cpp)
target_link_libraries(laige_tiled_tests PRIVATE ZLIB::ZLIB laige::zstd)
if(WIN32)
  # It takes longest under Wine, so it starts first.
  set_tests_properties(Windows.laige_tiled_tests PROPERTIES COST 100)
endif()
