# The target `rapidcheck`. Debian builds the library only for its own system and standard library.
if(LAIGE_PLAIN_PROPERTIES OR CMAKE_CROSSCOMPILING)
  add_library(rapidcheck INTERFACE)
  target_include_directories(rapidcheck INTERFACE ${CMAKE_CURRENT_LIST_DIR}/plain_properties)
else()
  find_package(rapidcheck REQUIRED)
endif()
