# For the headers in formats/internal, which no game sees.
include_directories(../formats)

# laige::core is the runtime without OpenGL, for servers and other renderers.
add_library(laige_core STATIC
  frame/backdrops.cpp
  frame/batcher.cpp
  frame/bounds.cpp
  frame/camera.cpp
  frame/chunk_mesher.cpp
  frame/culling.cpp
  frame/draw_list.cpp
  frame/far_mesher.cpp
  frame/frame.cpp
  frame/geometry.cpp
  frame/heights.cpp
  frame/mesh_builder.cpp
  frame/mesh_store.cpp
  frame/picker.cpp
  frame/quad_stream.cpp
  frame/scene_sprites.cpp
  frame/sprite_kernel.cpp
  frame/sprite_list.cpp
  frame/tile_art.cpp
  frame/tile_colours.cpp
  frame/tile_meshes.cpp
  frame/underlaps.cpp
  frame/viewpoint.cpp)
add_library(laige::core ALIAS laige_core)
laige_compiler_options(laige_core)
target_include_directories(laige_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(laige_core PUBLIC laige::formats)

# Its comparisons may then become vector selections. Nothing reads the floating-point flags.
set_source_files_properties(frame/sprite_kernel.cpp PROPERTIES COMPILE_OPTIONS -fno-trapping-math)

add_subdirectory(world)
add_subdirectory(sort)
add_subdirectory(gl)
