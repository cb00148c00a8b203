laige_add_tests(laige_rebake_tests
  cache_folder_test.cpp
  key_counter_test.cpp
  limits_test.cpp
  new_sources_test.cpp
  rebake_test.cpp
  shelf_layout_test.cpp)
target_include_directories(laige_rebake_tests PRIVATE ${PROJECT_SOURCE_DIR}/pipeline)
target_compile_definitions(laige_rebake_tests PRIVATE LAIGE_OPTIMISED=$<NOT:$<CONFIG:Debug>>)
