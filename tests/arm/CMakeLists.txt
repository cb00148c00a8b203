# What scripts/arm builds. These programs print hashes, which must be the same on Arm as on the host.
add_executable(laige_frame_hashes frame_hashes_main.cpp)
add_executable(laige_particle_hashes ../runtime/particle_hash_main.cpp)
add_executable(laige_query_hashes ../runtime/game_flags_main.cpp)
add_custom_target(laige_hashes)
foreach(program laige_frame_hashes laige_particle_hashes laige_query_hashes)
  laige_compiler_options(${program})
  target_link_libraries(${program} PRIVATE laige::core)
  add_dependencies(laige_hashes ${program})
endforeach()
target_link_libraries(laige_frame_hashes PRIVATE xxHash::header)

if(NOT LAIGE_BUILD_ARM_TESTS)
  return()
endif()

find_package(fmt REQUIRED)
find_package(GTest REQUIRED)
find_package(Stb REQUIRED)
include(../support/properties.cmake)

# The core's tests, in a build with neither the baker nor OpenGL. Those that only draw are left out.
set(tests
  formats/axes formats/depth_key formats/fixed formats/frozen formats/pack formats/tallies
  runtime/animation runtime/camera runtime/camera_rig runtime/changing_objects runtime/bearing runtime/crowd
  runtime/draw_list runtime/frame runtime/ids runtime/listing runtime/objects runtime/particles runtime/pick
  runtime/sorter runtime/tilemap runtime/warnings
  solids/cuts solids/slope_edits solids/slopes solids/turns
  worlds/edit_budget worlds/joins worlds/rects worlds/saved_cells worlds/saved_objects worlds/snapshot worlds/spawning)
list(TRANSFORM tests REPLACE ".+" "../\\0_test.cpp")
set(support comparisons model pictures process process_posix ray_cast workspace)
list(TRANSFORM support REPLACE ".+" "../support/\\0.cpp")
add_executable(laige_arm_tests ${tests} ${support} host_baker.cpp no_opengl.cpp ../../pipeline/diagnostics.cpp)
laige_compiler_options(laige_arm_tests)
set_target_properties(laige_arm_tests PROPERTIES UNITY_BUILD OFF)
target_precompile_headers(laige_arm_tests PRIVATE <fmt/format.h> <gmock/gmock.h> <laige/laige.hpp>)
target_compile_options(laige_arm_tests PRIVATE ${laige_O0})
target_compile_definitions(laige_arm_tests PRIVATE
  LAIGE_PROGRAM="${LAIGE_HOST_PROGRAM}"
  LAIGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(laige_arm_tests PRIVATE .. ../../cli/offscreen ../../formats ../../pipeline/include ../../runtime)
target_include_directories(laige_arm_tests SYSTEM PRIVATE ${Stb_INCLUDE_DIR})
target_link_libraries(laige_arm_tests PRIVATE
  laige::runtime fmt::fmt GTest::gmock GTest::gtest_main rapidcheck xxHash::header)
