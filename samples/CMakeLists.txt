add_subdirectory(minimal)
laige_compiler_options(minimal)

if(NOT EMSCRIPTEN)
  add_subdirectory(minimal_c)
  laige_compiler_options(minimal_c)
endif()

# Only the tests need SDL2.
if(LAIGE_BUILD_TESTS AND NOT WIN32)
  add_subdirectory(minimal_sdl2)
  laige_compiler_options(minimal_sdl2)
endif()

add_subdirectory(inn)
laige_compiler_options(inn)

add_subdirectory(starfall)
laige_add_manifest(starfall)
laige_compiler_options(starfall)
laige_compiler_options(starfall_game)
