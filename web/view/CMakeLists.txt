find_package(fmt REQUIRED)
find_package(yaml-cpp REQUIRED)

set(cli ${PROJECT_SOURCE_DIR}/cli)
set(pipeline ${PROJECT_SOURCE_DIR}/pipeline)
add_library(laige_view_common OBJECT
  exports.cpp
  gl_loader.cpp
  pack_view.cpp
  parse_number_web.cpp
  ${cli}/viewing/cameras.cpp
  ${cli}/viewing/outlines.cpp
  ${cli}/viewing/view_settings.cpp
  ${pipeline}/parse.cpp)
laige_compiler_options(laige_view_common)
target_include_directories(laige_view_common PUBLIC ${cli} ${pipeline}/include ${PROJECT_SOURCE_DIR}/formats
  PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
target_compile_options(laige_view_common PUBLIC ${laige_Os})
target_link_libraries(laige_view_common PUBLIC laige::runtime PRIVATE laige_glad)

set(in_site COMPONENT site EXCLUDE_FROM_ALL)
install(DIRECTORY site/ DESTINATION . ${in_site})

# Leaves NAME.js and NAME.wasm in the site's folder `view`.
function(laige_add_view_program name)
  add_executable(laige_${name} ${ARGN})
  laige_compiler_options(laige_${name})
  set_target_properties(laige_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(laige_${name} PRIVATE laige_view_common)
  target_link_options(laige_${name} PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
    -sMALLOC=emmalloc -sEXPORTED_FUNCTIONS=_free -sEXPORTED_RUNTIME_METHODS=HEAPU8,stringToNewUTF8,UTF8ToString
    -sINCOMING_MODULE_JS_API=canvas,wasmBinary -sGL_POOL_TEMP_BUFFERS=0 -sGL_TRACK_ERRORS=0 -sTEXTDECODER=2)
  install(FILES $<TARGET_FILE:laige_${name}> $<TARGET_FILE_DIR:laige_${name}>/${name}.wasm DESTINATION view ${in_site})
endfunction()

set(light with_light.cpp ${cli}/viewing/light_settings.cpp)
laige_add_view_program(pack_view unedited_world.cpp without_light.cpp)
laige_add_view_program(light_view unedited_world.cpp ${light})
foreach(name pack_view light_view)
  if(CMAKE_BUILD_TYPE STREQUAL Release)
    target_link_options(laige_${name} PRIVATE ${laige_Os} --closure=1 --profiling-funcs)
    _laige_link_small(laige_${name} -Oz)
    # In the order of their names, like functions are beside like, and compress better. Emscripten's is another order.
    execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT
      OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(wasm $<TARGET_FILE_DIR:laige_${name}>/${name}.wasm)
    add_custom_command(TARGET laige_${name} POST_BUILD
      COMMAND ${binaryen}/bin/wasm-opt --all-features --optimize-level=2 --shrink-level=2 --reorder-functions-by-name
        --strip-debug ${wasm} -o ${wasm}
      VERBATIM)
  endif()
endforeach()

# The linker drops what these files have beyond the reader of edits.
laige_add_view_program(edits_view
  edited_world.cpp
  ${light}
  ${cli}/viewing/named_edits.cpp
  ${pipeline}/diagnostics.cpp
  ${pipeline}/read/edits_file.cpp
  ${pipeline}/read/shape_reader.cpp
  ${pipeline}/yaml/document.cpp
  ${pipeline}/yaml/key_counter.cpp
  ${pipeline}/yaml/node_builder.cpp
  ${pipeline}/yaml/parser_gaps.cpp
  ${pipeline}/yaml/value.cpp)
set_source_files_properties(edited_world.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(laige_edits_view PRIVATE ${pipeline})
target_link_libraries(laige_edits_view PRIVATE fmt::fmt yaml-cpp::yaml-cpp)
target_link_options(laige_edits_view PRIVATE ${laige_Os})
_laige_link_small(laige_edits_view)
