# The manual's page on generated worlds, with all but its C++ in comments, for manual_test.cpp to include.
set(page ${PROJECT_SOURCE_DIR}/docs/generated-worlds.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REPLACE "```cpp\n" "*/\n" text "${text}")
string(REPLACE "\n}\n```\n" "\n}\n/*\n" text "${text}")
file(CONFIGURE OUTPUT generated_worlds.inc CONTENT "/*\n@text@*/\n" @ONLY)

# Worlds that a game changes.
laige_add_tests(laige_world_tests
  edit_budget_test.cpp
  joins_test.cpp
  manual_test.cpp
  rects_test.cpp
  saved_cells_test.cpp
  saved_objects_test.cpp
  snapshot_test.cpp
  spawning_test.cpp
  standing_test.cpp)
target_include_directories(laige_world_tests SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
