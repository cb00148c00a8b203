find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)

# In other builds this target is only there for clang-tidy.
add_library(laige_fuzz_targets OBJECT EXCLUDE_FROM_ALL
  ../art/aseprite_writer.cpp
  aseprite_seeds.cpp
  edits_target.cpp
  font_target.cpp
  main.cpp
  pack_target.cpp
  play.cpp
  scratch_folder.cpp
  source_targets.cpp
  text_mutator.cpp)
laige_compiler_options(laige_fuzz_targets)
target_include_directories(laige_fuzz_targets PRIVATE .. ${PROJECT_SOURCE_DIR}/formats ${PROJECT_SOURCE_DIR}/pipeline)
target_compile_definitions(laige_fuzz_targets PRIVATE LAIGE_FUZZ_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(laige_fuzz_targets PUBLIC laige::runtime laige::pipeline fmt::fmt ZLIB::ZLIB laige::zstd
  xxHash::header)

if(LAIGE_BUILD_FUZZER)
  add_executable(laige_fuzz)
  target_link_libraries(laige_fuzz PRIVATE laige_fuzz_targets)
  target_link_options(laige_fuzz PRIVATE -fsanitize=fuzzer)
  # Both depend on addresses, so they would steer each run differently.
  foreach(target laige_formats laige_core laige_world laige_light laige_pipeline laige_fuzz_targets)
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:CXX>:-fno-sanitize=vptr;-fno-sanitize-coverage=stack-depth>")
  endforeach()
  # In objects of their own, the pipeline's read_file and read_file_start give way to the fuzzer's.
  set_source_files_properties(
    ${PROJECT_SOURCE_DIR}/pipeline/io/file_start.cpp ${PROJECT_SOURCE_DIR}/pipeline/io/read_file.cpp
    TARGET_DIRECTORY laige_pipeline PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
