find_package(fmt REQUIRED)
find_package(GIF 5 REQUIRED)
find_package(libexif REQUIRED)
find_package(Stb REQUIRED)
find_package(Threads REQUIRED)
find_package(WebP REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)

# Before 0.8 its target has no namespace.
set(yaml_cpp yaml-cpp)
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml_cpp yaml-cpp::yaml-cpp)
endif()

add_library(laige_stb STATIC stb.c)
laige_foreign_code_options(laige_stb)
target_include_directories(laige_stb SYSTEM PUBLIC ${Stb_INCLUDE_DIR})
if(NOT MSVC)
  # Images are slow to decode without it, also while laige is being debugged.
  target_compile_options(laige_stb PRIVATE -O2)
endif()

add_library(laige_pipeline STATIC
  diagnostics.cpp
  parse.cpp
  parse_number.cpp
  yaml/document.cpp
  yaml/key_counter.cpp
  yaml/node_builder.cpp
  yaml/parser_gaps.cpp
  yaml/value.cpp)
add_library(laige::pipeline ALIAS laige_pipeline)
laige_compiler_options(laige_pipeline)
target_include_directories(laige_pipeline PUBLIC include PRIVATE . ../formats)
target_link_libraries(laige_pipeline
  PUBLIC laige::formats
  PRIVATE fmt::fmt GIF::GIF laige_stb laige::zstd libexif::libexif Threads::Threads WebP::webpdemux WebP::webp
    xxHash::header ${yaml_cpp} ZLIB::ZLIB)

add_subdirectory(aseprite)
add_subdirectory(bake)
add_subdirectory(fonts)
add_subdirectory(io)
add_subdirectory(read)
add_subdirectory(sheets)
add_subdirectory(tiled)
