# Part of laige::core, with a target of its own for its options.
add_library(laige_frame OBJECT
  area_picker.cpp
  backdrops.cpp
  batcher.cpp
  block_cover.cpp
  bounds.cpp
  building_index.cpp
  camera.cpp
  chunk_mesher.cpp
  culling.cpp
  cutter.cpp
  draping.cpp
  draw_list.cpp
  far_mesher.cpp
  frame.cpp
  geometry.cpp
  heights.cpp
  map_gradient.cpp
  mesh_builder.cpp
  mesh_store.cpp
  pick_source.cpp
  picker.cpp
  quad_stream.cpp
  raw_vector.cpp
  scene_sprites.cpp
  screen_list.cpp
  silhouettes.cpp
  skyline.cpp
  sprite_kernel.cpp
  sprite_list.cpp
  stances.cpp
  text.cpp
  tile_art.cpp
  tile_colours.cpp
  tile_meshes.cpp
  underlaps.cpp
  viewpoint.cpp)
laige_compiler_options(laige_frame)
# -O3 pays only in the loops that are vector code. Elsewhere it would only make every game larger.
target_compile_options(laige_frame PRIVATE ${laige_O2})
set_source_files_properties(quad_stream.cpp skyline.cpp sprite_kernel.cpp sprite_list.cpp PROPERTIES
  COMPILE_OPTIONS "${laige_vector_loops}")
# Only a game that uses them links them.
set_source_files_properties(area_picker.cpp bounds.cpp screen_list.cpp text.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(laige_frame PRIVATE .. ../include)
target_link_libraries(laige_frame PRIVATE laige::formats)
target_sources(laige_core PRIVATE $<TARGET_OBJECTS:laige_frame>)
