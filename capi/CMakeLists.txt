# The C API. Both libraries are made from the same objects.
add_library(laige_c_objects OBJECT call.cpp camera.cpp frame.cpp handles.cpp pack.cpp parallax.cpp particles.cpp time.cpp)
# Each is an object file of its own, so that a static link takes only the topics that a game calls.
set(optional_topics
  cells.cpp
  draw_list.cpp
  light.cpp
  maths.cpp
  objects.cpp
  picking.cpp
  properties.cpp
  renderer.cpp
  saves.cpp
  screen.cpp
  sight.cpp
  snapshot.cpp
  sprites.cpp
  world.cpp)
target_sources(laige_c_objects PRIVATE ${optional_topics})
set_source_files_properties(${optional_topics} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
laige_compiler_options(laige_c_objects)
target_compile_options(laige_c_objects PRIVATE ${laige_O2})
set_source_files_properties(sprites.cpp PROPERTIES COMPILE_OPTIONS "${laige_vector_loops}")
set_target_properties(laige_c_objects PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_include_directories(laige_c_objects PRIVATE include ../formats ../runtime)
target_link_libraries(laige_c_objects PRIVATE laige::core)

string(REGEX MATCH "([0-9]+)\\.([0-9]+)\\.([0-9]+)" version ${PROJECT_VERSION})
set(abi_version ${CMAKE_MATCH_1}.${CMAKE_MATCH_2})
target_compile_definitions(laige_c_objects PRIVATE
  LAIGE_PROJECT_MAJOR=${CMAKE_MATCH_1} LAIGE_PROJECT_MINOR=${CMAKE_MATCH_2} LAIGE_PROJECT_PATCH=${CMAKE_MATCH_3})

function(laige_add_c_library name type)
  add_library(laige_${name} ${type} $<TARGET_OBJECTS:laige_c_objects>)
  add_library(laige::${name} ALIAS laige_${name})
  set_target_properties(laige_${name} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME laige)
  target_include_directories(laige_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(laige_${name} PRIVATE laige::runtime)
  set(c_libraries ${c_libraries} laige_${name} PARENT_SCOPE)
endfunction()

# What a C compiler does not link by itself.
set(cxx_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM cxx_libraries ${CMAKE_C_IMPLICIT_LINK_LIBRARIES} gcc_s gcc_eh)
list(REMOVE_DUPLICATES cxx_libraries)

laige_add_c_library(c_static STATIC)
if(MSVC)
  # laige.lib goes with the DLL.
  set_target_properties(laige_c_static PROPERTIES OUTPUT_NAME laige_static)
elseif(NOT EMSCRIPTEN)
  target_link_libraries(laige_c_static INTERFACE $<$<LINK_LANGUAGE:C>:$<JOIN:${cxx_libraries},$<SEMICOLON>>>)
endif()

if(NOT EMSCRIPTEN)
  laige_add_c_library(c SHARED)
  set_target_properties(laige_c PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${abi_version})
  target_compile_definitions(laige_c INTERFACE LAIGE_SHARED)
  include(exports.cmake)
endif()

if(LAIGE_INSTALL)
  include(install.cmake)
endif()
