find_package(fmt REQUIRED)
find_package(GIF 5 REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(laige_exif REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(laige_stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(laige_webp REQUIRED IMPORTED_TARGET libwebp libwebpdemux)

add_library(laige_pipeline STATIC
  diagnostics.cpp
  parse.cpp
  parse_colour.cpp
  yaml/document.cpp
  yaml/key_counter.cpp
  yaml/parser_gaps.cpp
  yaml/value.cpp)
add_library(laige::pipeline ALIAS laige_pipeline)
laige_compiler_options(laige_pipeline)
target_include_directories(laige_pipeline PUBLIC include PRIVATE . ../formats)
target_link_libraries(laige_pipeline
  PUBLIC laige::formats
  PRIVATE fmt::fmt GIF::GIF Threads::Threads yaml-cpp ZLIB::ZLIB
    PkgConfig::laige_exif PkgConfig::laige_stb PkgConfig::laige_webp)

add_subdirectory(aseprite)
add_subdirectory(bake)
add_subdirectory(fonts)
add_subdirectory(io)
add_subdirectory(read)
add_subdirectory(sheets)
add_subdirectory(tiled)
