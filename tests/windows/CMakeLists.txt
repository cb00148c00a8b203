target_sources(laige_test_support PRIVATE linux_packs.cpp)
set_source_files_properties(linux_packs.cpp TARGET_DIRECTORY laige_test_support PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(laige_test_support PRIVATE LAIGE_HOST_PROGRAM="${LAIGE_HOST_PROGRAM}")
target_include_directories(laige_test_support PRIVATE ${PROJECT_SOURCE_DIR}/formats)
# Unoptimised, a group of tests has more sections than a plain object file holds.
target_compile_options(laige_test_support INTERFACE -Wa,-mbig-obj)
# Or OpenGL's header would include <windows.h>.
target_compile_definitions(laige_test_support PUBLIC APIENTRY=)

laige_add_tests(laige_file_tests files_test.cpp)
set_target_properties(laige_file_tests PROPERTIES UNITY_BUILD OFF)
target_include_directories(laige_file_tests PRIVATE ${PROJECT_SOURCE_DIR}/pipeline)
target_link_libraries(laige_file_tests PRIVATE laige_file_changes)

add_executable(laige_particle_hash_program)
target_link_libraries(laige_particle_hash_program PRIVATE laige_particle_hash)
laige_add_wine_test(ParticleHash wine $<TARGET_FILE:laige_particle_hash_program>)
# The hash that runtime/particles_test.cpp pins.
set_tests_properties(Windows.ParticleHash PROPERTIES PASS_REGULAR_EXPRESSION "^205ffd9fd0940aa4")

foreach(name commands meadow windows zips)
  laige_add_wine_test(${name} /usr/bin/python3 -B -m unittest ${name}_test)
  set_tests_properties(Windows.${name} PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
set_tests_properties(Windows.meadow Windows.windows Windows.zips PROPERTIES RESOURCE_LOCK screen)
set_tests_properties(Windows.meadow PROPERTIES
  ENVIRONMENT_MODIFICATION PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/shipping)

# For clang-tidy: the files that only this build compiles, as one unit, since <windows.h> takes it ten seconds to read.
foreach(folder cli formats pipeline samples tests)
  file(GLOB_RECURSE found ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(FILTER found INCLUDE REGEX "_(windows|glfw|mingw)\\.cpp$|/tests/windows/[^/]*$")
  list(APPEND windows_only ${found})
endforeach()
add_library(laige_windows_lint OBJECT EXCLUDE_FROM_ALL ${windows_only})
laige_compiler_options(laige_windows_lint)
get_target_property(options laige_windows_lint COMPILE_OPTIONS)
# Clang refuses it.
list(REMOVE_ITEM options -fno-ipa-ra)
set_target_properties(laige_windows_lint PROPERTIES COMPILE_OPTIONS "${options}" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(laige_windows_lint PRIVATE ../../cli ../../formats ../../pipeline ../../samples/starfall)
target_compile_definitions(laige_windows_lint PRIVATE LAIGE_HOST_PROGRAM="" LAIGE_WIDENING_SYMBOL="")
target_link_libraries(laige_windows_lint PRIVATE laige_test_support glfw)
