# For the headers in formats/internal, which no game sees.
include_directories(../formats)

# laige::core is the runtime without OpenGL, for servers and other renderers.
add_library(laige_core STATIC)
add_library(laige::core ALIAS laige_core)
laige_compiler_options(laige_core)
target_include_directories(laige_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(laige_core PUBLIC laige::formats)

set(platform desktop)
if(EMSCRIPTEN)
  set(platform web)
endif()
target_sources(laige_core PRIVATE loop/main_loop_${platform}.cpp)
set_source_files_properties(loop/main_loop_${platform}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(frame)
add_subdirectory(world)
add_subdirectory(sort)
if(LAIGE_BUILD_RENDERER)
  add_subdirectory(gl)
endif()
add_subdirectory(light)
