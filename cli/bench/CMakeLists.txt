find_package(fmt REQUIRED)
find_package(hwy 1.0.3 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(laige_bench STATIC
  depth_sort.cpp
  depth_table_bench.cpp
  file_benches.cpp
  frame_baseline.cpp
  frame_bench.cpp
  host.cpp
  isolated_posix.cpp
  report.cpp
  sort_peers.cpp
  test_world.cpp)
laige_compiler_options(laige_bench)
target_link_libraries(laige_bench
  PUBLIC laige::core laige::pipeline
  PRIVATE fmt::fmt hwy::hwy_contrib nlohmann_json::nlohmann_json)

if(LAIGE_BUILD_PEERS)
  add_subdirectory(peers)
endif()
