# Every function that the library exports, for a test that calls them all.
get_target_property(functions laige_c LAIGE_FUNCTIONS)
list(JOIN functions ")\nLAIGE_FUNCTION(" functions)
file(CONFIGURE OUTPUT c_functions.inc CONTENT "LAIGE_FUNCTION(@functions@)\n" @ONLY)

laige_add_tests(laige_c_tests
  camera_test.cpp
  frame_test.cpp
  light_test.cpp
  maths_test.cpp
  misuse_test.cpp
  pack_test.cpp
  solids_test.cpp
  world_test.cpp)
target_include_directories(laige_c_tests SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(laige_c_tests PRIVATE laige::c)

# A program of its own, since it replaces the allocator.
laige_add_tests(laige_c_allocation_tests allocation_test.cpp)
target_link_libraries(laige_c_allocation_tests PRIVATE laige::c_static)

# The rest use this machine's own tools.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

function(laige_add_c_test name python_name)
  add_test(NAME CApi.${name} COMMAND /usr/bin/python3 -B -m unittest ${python_name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST CApi.${name} PROPERTY ENVIRONMENT
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/shipping LAIGE_BUILD_DIR=${PROJECT_BINARY_DIR} LAIGE_LIBRARY=$<TARGET_FILE:laige_c>)
endfunction()

laige_add_c_test(Library library_test)
# These read sources or build games, so they have nothing to tell a sanitizer.
if(NOT LAIGE_SANITIZE)
  laige_add_c_test(Coverage coverage_test)
  if(LAIGE_INSTALL)
    laige_add_c_test(Install install_test)
  endif()
endif()
