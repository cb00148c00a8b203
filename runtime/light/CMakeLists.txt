# Each part is in object files of its own, so that a game links it only if it calls it.

# Part of laige::core: what is solid, and what an eye sees past it.
add_library(laige_sight OBJECT caster_fan.cpp caster_grid.cpp casters.cpp sight.cpp)
set_source_files_properties(caster_fan.cpp sight.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
laige_compiler_options(laige_sight)
target_compile_options(laige_sight PRIVATE ${laige_O2})
target_include_directories(laige_sight PRIVATE .. ../include)
target_link_libraries(laige_sight PRIVATE laige::formats)
target_sources(laige_core PRIVATE $<TARGET_OBJECTS:laige_sight>)
if(NOT LAIGE_BUILD_RENDERER)
  return()
endif()

# Part of laige::runtime.
laige_embed_shaders(gl/light_sources.hpp.in
  ../gl/tables.glsl gl/light.frag gl/light.glsl gl/light.vert gl/model.frag gl/samples.frag gl/samples.vert
  gl/uniforms.glsl)
add_library(laige_light OBJECT
  fog.cpp
  frame_forms.cpp
  gl/art_table.cpp
  gl/caster_mesh.cpp
  gl/cube_slots.cpp
  gl/gpu_fog.cpp
  gl/gpu_light.cpp
  gl/gpu_patches.cpp
  gl/lamp_lists.cpp
  gl/lamp_shadows.cpp
  gl/light_shaders.cpp
  gl/patch_maker.cpp
  gl/patches.cpp
  gl/sample_sheet.cpp
  gl/shadow_painter.cpp
  gl/sun_shadows.cpp
  lamp_choice.cpp
  lighting.cpp
  scene_lamps.cpp
  scene_reach.cpp
  world_light.cpp)
laige_compiler_options(laige_light)
set_target_properties(laige_light PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(laige_light PRIVATE ${laige_O2})
set_source_files_properties(fog.cpp PROPERTIES COMPILE_OPTIONS "${laige_vector_loops}")
target_include_directories(laige_light PRIVATE .. ../include ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(laige_light PRIVATE laige::formats laige_glad)
target_sources(laige_runtime PRIVATE $<TARGET_OBJECTS:laige_light>)
