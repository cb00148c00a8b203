# laige's side of the benchmark against PixiJS, as game.mjs.
add_executable(laige_web_bench EXCLUDE_FROM_ALL laige_subject_web.cpp)
laige_compiler_options(laige_web_bench)
set_target_properties(laige_web_bench PROPERTIES
  OUTPUT_NAME game SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(laige_web_bench PRIVATE laige::runtime)
target_link_options(laige_web_bench PRIVATE --no-entry -sENVIRONMENT=web
  -sEXPORTED_FUNCTIONS=_malloc -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString)
_laige_link_small(laige_web_bench)
