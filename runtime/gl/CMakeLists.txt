# The runtime takes only its header. The program and the tests link its loader too.
find_program(LAIGE_GLAD glad)
if(NOT LAIGE_GLAD)
  message(FATAL_ERROR "laige::runtime needs the program glad, version 2: Debian's python3-glad, or `pip install glad2`. "
    "For laige::core alone, turn LAIGE_BUILD_RENDERER off.")
endif()
set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${LAIGE_GLAD} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_dir} c --mx
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(laige_glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(laige_glad SYSTEM PUBLIC $<BUILD_INTERFACE:${glad_dir}/include>)
laige_foreign_code_options(laige_glad)
target_compile_options(laige_glad PRIVATE ${laige_Os})
# Function pointers live in a struct, which is renamed with its loaders, so a game may link a glad of its own.
target_compile_definitions(laige_glad PUBLIC
  GladGLContext=LaigeGlContext
  gladLoadGLContext=laige_load_gl
  gladLoadGLContextUserPtr=laige_load_gl_with_user_pointer)

# Fills a template with the shaders, each under its file's name, and writes it to the folder `generated`.
function(laige_embed_shaders template)
  foreach(shader IN LISTS ARGN)
    cmake_path(GET shader FILENAME name)
    string(REPLACE . _ variable ${name})
    file(READ ${shader} ${variable})
    # A game need not carry the comments and the indents.
    string(REGEX REPLACE " *//[^\n]*" "" ${variable} "${${variable}}")
    string(REGEX REPLACE "\n +" "\n" ${variable} "${${variable}}")
    # MSVC takes at most 16 KB in one piece of a string.
    string(REPLACE "\n\n" "\n)glsl\" R\"glsl(\n" ${variable} "${${variable}}")
    cmake_path(ABSOLUTE_PATH shader NORMALIZE)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader})
  endforeach()
  cmake_path(GET template STEM LAST_ONLY header)
  configure_file(${template} generated/${header} @ONLY)
endfunction()
laige_embed_shaders(shader_sources.hpp.in quad.frag quad.vert tables.glsl varyings.glsl)

add_library(laige_runtime STATIC
  atlas_layout.cpp
  atlas_regions.cpp
  data_texture.cpp
  gl_api.cpp
  gl_objects.cpp
  gl_state.cpp
  gpu_atlas.cpp
  gpu_texture.cpp
  gpu_quads.cpp
  height_map_table.cpp
  mipmaps.cpp
  outline.cpp
  program_linking.cpp
  program_set.cpp
  quad_program.cpp
  render_target.cpp
  renderer.cpp
  context_life_${platform}.cpp)
set_source_files_properties(context_life_web.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(laige::runtime ALIAS laige_runtime)
laige_compiler_options(laige_runtime)
# Its time is spent in the driver, but for the files that go over the atlas's texels.
target_compile_options(laige_runtime PRIVATE ${laige_Os})
set_source_files_properties(mipmaps.cpp outline.cpp PROPERTIES COMPILE_OPTIONS "${laige_O2}")
target_include_directories(laige_runtime PRIVATE .. ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(laige_runtime PUBLIC laige::core PRIVATE $<BUILD_INTERFACE:laige_glad>)
# It tells the header of laige_add_pack that `with_light` can be linked.
target_compile_definitions(laige_runtime INTERFACE $<$<BOOL:$<TARGET_PROPERTY:LAIGE_HAS_PACK>>:LAIGE_RUNTIME>)
if(EMSCRIPTEN)
  set_source_files_properties(mipmaps.cpp outline.cpp PROPERTIES COMPILE_OPTIONS "${laige_O3}")
  target_link_options(laige_runtime INTERFACE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS)
endif()
