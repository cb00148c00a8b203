set(cli ${PROJECT_SOURCE_DIR}/cli)
set(pipeline ${PROJECT_SOURCE_DIR}/pipeline)
add_executable(laige_pack_view
  exports.cpp
  gl_loader.cpp
  pack_view.cpp
  parse_number_web.cpp
  ${cli}/viewing/cameras.cpp
  ${cli}/viewing/view_settings.cpp
  ${pipeline}/parse_colour.cpp)
laige_compiler_options(laige_pack_view)
set_target_properties(laige_pack_view PROPERTIES OUTPUT_NAME pack_view)
target_include_directories(laige_pack_view PRIVATE ${cli} ${pipeline}/include ${PROJECT_SOURCE_DIR}/runtime)
target_compile_options(laige_pack_view PRIVATE ${laige_Os})
target_link_libraries(laige_pack_view PRIVATE laige::runtime laige_glad)
target_link_options(laige_pack_view PRIVATE ${laige_Os} --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
  -sMALLOC=emmalloc -sEXPORTED_FUNCTIONS=_free -sEXPORTED_RUNTIME_METHODS=HEAPU8,stringToNewUTF8,UTF8ToString)

set(in_site COMPONENT site EXCLUDE_FROM_ALL)
install(DIRECTORY site/ DESTINATION . ${in_site})
install(FILES $<TARGET_FILE:laige_pack_view> $<TARGET_FILE_DIR:laige_pack_view>/pack_view.wasm DESTINATION view ${in_site})
