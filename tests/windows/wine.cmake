# In a build for Windows, the tests with the label `windows` run under Wine. `./dev windows test` starts it for them.
set(left_out_list ${CMAKE_CURRENT_LIST_DIR}/left_out.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${left_out_list})
file(STRINGS ${left_out_list} left_out REGEX "^[^#]")

function(laige_add_wine_test name)
  add_test(NAME Windows.${name} COMMAND ${ARGN})
  set_tests_properties(Windows.${name} PROPERTIES LABELS windows TIMEOUT 900 FAIL_REGULAR_EXPRESSION " 0 tests;SKIPPED"
    ENVIRONMENT "LAIGE_BUILD_DIR=${PROJECT_BINARY_DIR};LAIGE_HOST_PROGRAM=${LAIGE_HOST_PROGRAM}")
endfunction()

# All of a program's tests run in one process, since each takes Wine a while to start.
function(laige_run_under_wine program)
  get_target_property(sources ${program} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE OUTPUT_VARIABLE name)
    cmake_path(RELATIVE_PATH name BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/tests)
    if(NOT name IN_LIST left_out)
      list(APPEND kept ${source})
    endif()
  endforeach()
  if(NOT kept)
    set_target_properties(${program} PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
  endif()
  set_target_properties(${program} PROPERTIES SOURCES "${kept}")
  list(JOIN left_out : filter)
  laige_add_wine_test(${program} wine $<TARGET_FILE:${program}> --gtest_filter=-${filter})
  # For the C API's DLL.
  set_property(TEST Windows.${program} APPEND PROPERTY ENVIRONMENT WINEPATH=Z:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endfunction()
