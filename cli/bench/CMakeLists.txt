find_package(fmt REQUIRED)
find_package(hwy 1.0.3 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(laige_bench STATIC
  c_api_cases.cpp
  cases.cpp
  crowd.cpp
  depth_sort.cpp
  depth_table_bench.cpp
  draw_bench.cpp
  file_benches.cpp
  frame_baseline.cpp
  frame_bench.cpp
  game.cpp
  host.cpp
  light_cases.cpp
  noise.cpp
  object_cases.cpp
  picking_bench.cpp
  reference_ground.cpp
  report.cpp
  scaling_cases.cpp
  scenes.cpp
  solid_cases.cpp
  sort_peers.cpp
  source_folder.cpp
  sprite_cases.cpp
  tile_cases.cpp
  view_cases.cpp
  worlds_bench.cpp)
laige_platform_sources(laige_bench
  WINDOWS isolated_windows.cpp processor_name_windows.cpp
  OTHERS isolated_posix.cpp processor_name_posix.cpp)
laige_compiler_options(laige_bench)
target_include_directories(laige_bench PUBLIC ..)
target_link_libraries(laige_bench
  PUBLIC laige::core laige::pipeline
  PRIVATE laige::c_static laige_offscreen fmt::fmt hwy::hwy_contrib nlohmann_json::nlohmann_json)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND hwy_VERSION VERSION_EQUAL 1.0.3)
  # Nothing in laige refers to it, so from an archive it would not be linked.
  target_sources(laige PRIVATE highway_timer_elf.cpp)
  target_link_libraries(laige PRIVATE hwy::hwy)
endif()

if(LAIGE_BUILD_PEERS)
  add_subdirectory(peers)
endif()
