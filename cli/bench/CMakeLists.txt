find_package(fmt REQUIRED)
find_package(hwy 1.0.3 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(laige_bench STATIC depth_sort.cpp host.cpp report.cpp sort_peers.cpp)
laige_compiler_options(laige_bench)
target_link_libraries(laige_bench PUBLIC laige::core PRIVATE fmt::fmt hwy::hwy_contrib nlohmann_json::nlohmann_json)
