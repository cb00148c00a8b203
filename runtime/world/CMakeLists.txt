# Part of laige::core, with a target of its own for its options.
add_library(laige_world OBJECT
  camera_rig.cpp
  chunk_store.cpp
  object_grid.cpp
  object_names.cpp
  object_store.cpp
  objects.cpp
  parallax_layers.cpp
  particles.cpp
  properties.cpp
  sprite_art.cpp
  terrain.cpp
  terrain_saves.cpp
  tick_clock.cpp
  tilemap_extent.cpp
  world.cpp)
laige_compiler_options(laige_world)
# -O3 would only make every game larger.
target_compile_options(laige_world PRIVATE $<$<CONFIG:Release>:-O2>)
target_include_directories(laige_world PRIVATE .. ../include)
target_link_libraries(laige_world PRIVATE laige::formats)
target_sources(laige_core PRIVATE $<TARGET_OBJECTS:laige_world>)
