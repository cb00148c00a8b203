find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(laige_stb REQUIRED IMPORTED_TARGET stb)

add_library(laige_pipeline STATIC
  diagnostics.cpp
  parse.cpp
  yaml/document.cpp
  yaml/parser_gaps.cpp
  yaml/value.cpp)
add_library(laige::pipeline ALIAS laige_pipeline)
laige_compiler_options(laige_pipeline)
target_include_directories(laige_pipeline PUBLIC include PRIVATE . ../formats)
target_link_libraries(laige_pipeline
  PUBLIC laige::formats
  PRIVATE fmt::fmt Threads::Threads yaml-cpp PkgConfig::laige_stb ZLIB::ZLIB)

add_subdirectory(bake)
add_subdirectory(fonts)
add_subdirectory(io)
add_subdirectory(read)
add_subdirectory(sheets)
add_subdirectory(tiled)
