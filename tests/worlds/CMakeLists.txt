# Worlds that a game changes.
laige_add_tests(laige_world_tests
  edit_budget_test.cpp
  joins_test.cpp
  rects_test.cpp
  saved_cells_test.cpp
  saved_objects_test.cpp
  snapshot_test.cpp
  spawning_test.cpp
  standing_test.cpp)
