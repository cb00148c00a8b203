find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(laige_stb REQUIRED IMPORTED_TARGET stb)

add_library(laige_pipeline STATIC
  bake/art_baker.cpp
  bake/atlas.cpp
  bake/bake.cpp
  bake/page_layout.cpp
  bake/picture.cpp
  bake/picture_loader.cpp
  bake/scene_baker.cpp
  bake/tile_shape.cpp
  bake/tilemap_baker.cpp
  diagnostics.cpp
  io/image.cpp
  io/image_checks.cpp
  io/read_file.cpp
  io/replace_file_posix.cpp
  io/temporary_file_posix.cpp
  parse.cpp
  read/art_reader.cpp
  read/axes_reader.cpp
  read/camera_reader.cpp
  read/clip_reader.cpp
  read/edits_file.cpp
  read/grid_reader.cpp
  read/grid_text.cpp
  read/material_reader.cpp
  read/object_reader.cpp
  read/parallax_reader.cpp
  read/particle_reader.cpp
  read/prefabs.cpp
  read/projection_reader.cpp
  read/property_reader.cpp
  read/scene_reader.cpp
  read/shared_values.cpp
  read/tilemap_reader.cpp
  yaml/document.cpp
  yaml/parser_gaps.cpp
  yaml/value.cpp)
add_library(laige::pipeline ALIAS laige_pipeline)
laige_compiler_options(laige_pipeline)
target_include_directories(laige_pipeline PUBLIC include PRIVATE . ../formats)
target_link_libraries(laige_pipeline
  PUBLIC laige::formats
  PRIVATE fmt::fmt Threads::Threads yaml-cpp PkgConfig::laige_stb ZLIB::ZLIB)

add_subdirectory(sheets)
add_subdirectory(tiled)
