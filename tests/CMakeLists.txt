find_package(fmt REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)
include(support/properties.cmake)

add_library(laige_test_support STATIC
  support/comparisons.cpp
  support/context.cpp
  support/model.cpp
  support/pictures.cpp
  support/process.cpp
  support/ray_cast.cpp
  support/shadow_rays.cpp
  support/workspace.cpp)
laige_platform_sources(laige_test_support
  WINDOWS support/process_windows.cpp OTHERS support/process_posix.cpp support/virtual_display.cpp)
if(WIN32)
  include(windows/wine.cmake)
else()
  find_package(X11 REQUIRED)
  target_link_libraries(laige_test_support PRIVATE X11::X11)
endif()
laige_compiler_options(laige_test_support)
target_include_directories(laige_test_support PUBLIC .)
target_compile_definitions(laige_test_support PUBLIC
  LAIGE_PROGRAM="$<TARGET_FILE:laige>"
  LAIGE_SANITIZED=$<BOOL:${LAIGE_SANITIZE}>
  LAIGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(laige_test_support
  PUBLIC laige_offscreen fmt::fmt GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json rapidcheck
    xxHash::header)

function(laige_add_tests name)
  add_executable(${name} ${ARGN})
  laige_compiler_options(${name})
  # Test bodies are not worth the full optimiser's time; the code under test keeps it.
  target_compile_options(${name} PRIVATE ${laige_O0})
  target_link_libraries(${name} PRIVATE laige_test_support)
  # A few tests hold the runtime's private parts to each other.
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/runtime ${PROJECT_SOURCE_DIR}/formats)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(${name} laige)
  if(WIN32)
    laige_run_under_wine(${name})
  else()
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  endif()
endfunction()

laige_add_tests(laige_tests
  cli/commands_test.cpp
  cli/viewer_test.cpp
  formats/depth_key_test.cpp
  formats/pack_test.cpp
  pipeline/atlas_test.cpp
  pipeline/direction_test.cpp
  pipeline/errors_test.cpp
  pipeline/scene_test.cpp
  runtime/camera_test.cpp
  runtime/frame_test.cpp
  runtime/pick_test.cpp
  runtime/sorter_test.cpp
  runtime/tilemap_test.cpp
  samples/island_test.cpp)

laige_add_tests(laige_living_tests
  cli/viewer_controls_test.cpp
  docs/examples_test.cpp
  formats/axes_test.cpp
  formats/fixed_test.cpp
  formats/frozen_test.cpp
  formats/tallies_test.cpp
  runtime/animation_test.cpp
  runtime/camera_rig_test.cpp
  runtime/draw_list_test.cpp
  runtime/bearing_test.cpp
  runtime/objects_test.cpp
  runtime/particles_test.cpp)

# For scripts/newest: the files above and in worlds/ that have properties.
if(LAIGE_PLAIN_PROPERTIES)
  laige_add_tests(laige_property_tests formats/depth_key_test.cpp formats/fixed_test.cpp runtime/sorter_test.cpp
    runtime/tilemap_test.cpp worlds/saved_cells_test.cpp)
  set_source_files_properties(worlds/saved_cells_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

# What the baker makes of light's keys, and the frozen files of the first formats that hold them.
find_package(ZLIB REQUIRED)
laige_add_tests(laige_light_bake_tests
  art/aseprite_writer.cpp
  formats/frozen_2_test.cpp
  pipeline/light_test.cpp
  pipeline/unlit_test.cpp
  tiled/light_test.cpp)
target_link_libraries(laige_light_bake_tests PRIVATE ZLIB::ZLIB)

# What is drawn, against independent answers. These also run on other drivers.
laige_add_tests(laige_picture_tests
  runtime/additive_building_test.cpp
  runtime/building_test.cpp
  runtime/covered_blocks_test.cpp
  runtime/edges_test.cpp
  runtime/material_names_test.cpp
  runtime/material_test.cpp
  runtime/odd_window_test.cpp
  runtime/parallax_test.cpp
  runtime/picture_test.cpp
  runtime/unusual_scenes_test.cpp
  runtime/shader_test.cpp
  runtime/sprite_test.cpp
  runtime/water_test.cpp
  runtime/zoomed_out_test.cpp
  support/comparisons_test.cpp
  support/context_test.cpp)

# Long runs and large worlds, in which whatever is kept from frame to frame could show.
laige_add_tests(laige_frame_tests
  runtime/changing_objects_test.cpp
  runtime/changing_tiles_test.cpp
  runtime/crowd_test.cpp
  runtime/far_view_test.cpp
  runtime/heights_test.cpp
  runtime/tile_order_test.cpp
  runtime/warnings_test.cpp)

# Runs some of a program's tests again, in one process, on one of Mesa's software drivers. A test fails if it gets
# another API or driver; see support/context.hpp.
function(laige_add_driver_test name program)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "ENVIRONMENT;ONLY;EXCEPT")
  list(JOIN arg_ONLY : only)
  list(JOIN arg_EXCEPT : except)
  add_test(NAME Drivers.${name} COMMAND ${program} --gtest_filter=${only}-${except})
  set_tests_properties(Drivers.${name} PROPERTIES
    ENVIRONMENT "LIBGL_ALWAYS_SOFTWARE=1;${arg_ENVIRONMENT}"
    FAIL_REGULAR_EXPRESSION "Running 0 tests;SKIPPED")
endfunction()

set(on_es GALLIUM_DRIVER=llvmpipe LAIGE_TEST_API=es MESA_GLES_VERSION_OVERRIDE=3.0)
laige_add_driver_test(Es3.Pictures laige_picture_tests ENVIRONMENT ${on_es}
  ONLY * EXCEPT Comparisons.* Edges.* Seed/*/1 Seed/*/2)
laige_add_driver_test(Es3.Edges laige_picture_tests ENVIRONMENT ${on_es} ONLY Edges.*)
laige_add_driver_test(Es3.Frames laige_frame_tests ENVIRONMENT ${on_es}
  ONLY */ChangingTiles.TwoWorlds*/0 */FarView.HasNoHoles*/128 */TileOrder.*/ground_solid_dimetric)

set(on_every_driver
  StrictContext.* Water.* MaterialTest.Parameters* ParallaxTest.AnImageMayLieOnTheGround
  */Picture.ClearedCells*/0 */Picture.OfTwoSurfaces*/0 */ZoomedOut.ADither*/1
  SpriteTest.Flips* Building.AUnitStands* */Picture.Hills*/0 */Picture.PreDrawn*/0 */Picture.Translucent*/0)
laige_add_driver_test(Softpipe laige_picture_tests ENVIRONMENT GALLIUM_DRIVER=softpipe LAIGE_TEST_API=core
  ONLY ${on_every_driver})
laige_add_driver_test(Zink laige_picture_tests ENVIRONMENT GALLIUM_DRIVER=zink LAIGE_TEST_API=core
  ONLY ${on_every_driver})

laige_add_tests(laige_api_tests runtime/game_flags_test.cpp runtime/ids_test.cpp runtime/listing_test.cpp)
target_compile_definitions(laige_api_tests PRIVATE GAME_FLAGS_PROGRAMS="${CMAKE_CURRENT_BINARY_DIR}")

# One small game, built with the flags that follow its name.
function(laige_add_game_flags name)
  set(target laige_game_flags_${name})
  add_executable(${target} runtime/game_flags_main.cpp)
  laige_compiler_options(${target})
  target_compile_options(${target} PRIVATE ${ARGN})
  target_link_options(${target} PRIVATE ${ARGN})
  target_link_libraries(${target} PRIVATE laige::core)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(laige_api_tests ${target})
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(fma -mfma)
endif()
laige_add_game_flags(strict -O0)
laige_add_game_flags(fused -O2 -ffp-contract=fast ${fma})
laige_add_game_flags(fast -O2 -ffast-math -ffp-contract=fast ${fma})
# Unoptimised, it offers the linker its own copy of each inline function that it calls.
laige_add_game_flags(fast_debug -O0 -ffast-math -ffp-contract=fast ${fma})

# A program of its own, since it makes and destroys contexts.
laige_add_tests(laige_context_tests runtime/game_context_test.cpp)

# The tests compile this themselves; the target is for warnings and clang-tidy.
add_library(laige_particle_hash OBJECT runtime/particle_hash_main.cpp)
laige_compiler_options(laige_particle_hash)
target_link_libraries(laige_particle_hash PRIVATE laige::core)

# A program of its own, since it replaces the allocator.
laige_add_tests(laige_allocation_tests runtime/allocation_test.cpp)
target_link_options(laige_allocation_tests PRIVATE LINKER:--wrap=malloc)

laige_add_tests(laige_starfall_tests samples/starfall_test.cpp samples/starfall_window_test.cpp)
laige_add_pack(laige_starfall_tests SCENES ../samples/starfall/starfall.yaml NAME starfall)
target_link_libraries(laige_starfall_tests PRIVATE starfall_game)
target_compile_definitions(laige_starfall_tests PRIVATE STARFALL_PROGRAM="$<TARGET_FILE:starfall>")
add_dependencies(laige_starfall_tests starfall)

laige_add_tests(laige_inn_tests samples/inn_test.cpp)
laige_add_pack(laige_inn_tests SCENES ../samples/inn/inn.yaml NAME inn)
target_compile_definitions(laige_inn_tests PRIVATE INN_PROGRAM="$<TARGET_FILE:inn>")
add_dependencies(laige_inn_tests inn)

add_subdirectory(art)
add_subdirectory(capi)
add_subdirectory(light)
add_subdirectory(rebake)
add_subdirectory(screen)
add_subdirectory(solids)
add_subdirectory(tiled)
add_subdirectory(viewer)
add_subdirectory(workflow)
add_subdirectory(worlds)
if(WIN32)
  add_subdirectory(windows)
else()
  add_subdirectory(fuzz)
  add_subdirectory(shipping)
endif()

add_test(NAME Formats.ASecondReaderAgreesWithTheSource
  COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/formats/check_second_reader.py $<TARGET_FILE:laige>)

add_test(NAME Schema.EqualsWhatTheReaderAccepts
  COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/docs/check_schema.py $<TARGET_FILE:laige>)
