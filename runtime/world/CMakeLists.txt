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
  solids.cpp
  sprite_art.cpp
  terrain.cpp
  tick_clock.cpp
  world.cpp)
# Each is an object file of its own, so that a game links only those that it calls.
set(optional_parts
  object_areas.cpp
  object_spawning.cpp
  saves/object_keys.cpp
  saves/restore.cpp
  saves/restore_objects.cpp
  saves/save.cpp
  saves/save_objects.cpp
  saves/saved_names.cpp
  sculpting.cpp
  snapshot.cpp
  surface_height.cpp
  terrain_rects.cpp
  tilemap_extent.cpp)
target_sources(laige_world PRIVATE ${optional_parts})
set_source_files_properties(${optional_parts} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(terrain_rects.cpp PROPERTIES COMPILE_OPTIONS "${laige_O3}")
laige_compiler_options(laige_world)
# -O3 would only make every game larger.
target_compile_options(laige_world PRIVATE ${laige_O2})
target_include_directories(laige_world PRIVATE .. ../include)
target_link_libraries(laige_world PRIVATE laige::formats)
target_sources(laige_core PRIVATE $<TARGET_OBJECTS:laige_world>)
