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

foreach(name commands meadow sdk windows)
  laige_add_wine_test(${name} /usr/bin/python3 -B -m unittest ${name}_test)
  set_tests_properties(Windows.${name} PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
set_tests_properties(Windows.sdk Windows.meadow Windows.windows PROPERTIES RESOURCE_LOCK screen)
set_tests_properties(Windows.meadow PROPERTIES
  ENVIRONMENT_MODIFICATION PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/shipping)
