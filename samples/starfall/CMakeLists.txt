find_package(glfw3 3.3 REQUIRED)

# All but the window, so that the tests can play it.
add_library(starfall_game STATIC
  hud.cpp
  nightfall.cpp
  rules/first_save.cpp
  rules/game.cpp
  rules/paths.cpp
  rules/save_file.cpp
  rules/terrain.cpp
  rules/walker.cpp
  screen.cpp)
if(WIN32)
  target_sources(starfall_game PRIVATE rules/files_windows.cpp)
  set_source_files_properties(rules/files_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_sources(starfall_game PRIVATE rules/files_posix.cpp)
endif()
target_include_directories(starfall_game PUBLIC .)
target_link_libraries(starfall_game PUBLIC laige::runtime)

add_executable(starfall WIN32 main.cpp)
if(WIN32)
  target_sources(starfall PRIVATE alert_windows.cpp)
  set_source_files_properties(alert_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_options(starfall PRIVATE $<$<BOOL:${MSVC}>:/ENTRY:mainCRTStartup>)
else()
  target_sources(starfall PRIVATE alert_console.cpp)
endif()
target_link_libraries(starfall PRIVATE starfall_game glfw)
if(EMSCRIPTEN)
  laige_add_pack(starfall SCENES starfall.yaml)
else()
  laige_add_pack(starfall SCENES starfall.yaml EMBED)
endif()
