include(CMakeFindDependencyMacro)

# The public headers use these two. A game's own copy is taken if it has one already.
if(NOT TARGET glm::glm)
  find_dependency(glm)
endif()
if(NOT TARGET tl::expected)
  find_dependency(tl-expected)
endif()
find_dependency(zstd CONFIG)

include(${CMAKE_CURRENT_LIST_DIR}/laige_zstd.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/laige-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/laige_add_pack.cmake)
if(EMSCRIPTEN)
  include(${CMAKE_CURRENT_LIST_DIR}/shell/laige_add_page.cmake)
endif()
