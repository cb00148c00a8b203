if(NOT TARGET glm::glm)
  find_package(glm REQUIRED)
endif()
if(NOT TARGET tl::expected)
  find_package(tl-expected REQUIRED)
endif()

add_library(laige_formats STATIC
  axes.cpp
  bad_id.cpp
  chunk_reader.cpp
  container_reader.cpp
  definitions.cpp
  pack.cpp
  pack_records.cpp
  pack_writer.cpp
  projection.cpp
  saved_edits.cpp
  saved_runs.cpp
  tallies.cpp
  verify_art.cpp
  verify_scenes.cpp)
laige_platform_sources(laige_formats
  WINDOWS byte_source_windows.cpp fresh_memory_windows.cpp
  OTHERS byte_source_posix.cpp fresh_memory_posix.cpp)
add_library(laige::formats ALIAS laige_formats)
laige_compiler_options(laige_formats)
target_include_directories(laige_formats PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(laige_formats PUBLIC glm::glm tl::expected PRIVATE laige::zstd $<BUILD_INTERFACE:xxHash::header>)
# Objects of their own, so that a game links neither the writer nor zstd's compressor, nor saves unless it makes them.
set_source_files_properties(pack_writer.cpp saved_edits.cpp saved_runs.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# -O3 makes this code a good deal larger, and every game carries it.
target_compile_options(laige_formats PRIVATE ${laige_O2})
# Most of this code runs once for a pack.
set_source_files_properties(definitions.cpp pack.cpp verify_art.cpp verify_scenes.cpp
  PROPERTIES COMPILE_OPTIONS "${laige_Os}")

string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
target_sources(laige_formats PRIVATE program_folder_${system}.cpp)
set_source_files_properties(program_folder_${system}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
