# Emscripten's own GLFW, under the name that the usual package gives it.
if(NOT TARGET glfw)
  add_library(glfw INTERFACE IMPORTED)
  target_link_options(glfw INTERFACE -sUSE_GLFW=3 --post-js=${CMAKE_CURRENT_LIST_DIR}/adapt_glfw.js)
  set_property(TARGET glfw PROPERTY INTERFACE_LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/adapt_glfw.js)
endif()
