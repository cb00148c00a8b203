include_guard(GLOBAL)
cmake_policy(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/link_small.cmake)

# laige_add_page(<executable>)
#
# Has each link of the target leave a static site in the folder TARGET-site, beside it. laige_add_pack calls this.
function(laige_add_page target)
  get_property(has_page TARGET ${target} PROPERTY LAIGE_HAS_PAGE)
  if(has_page)
    return()
  endif()
  set_property(TARGET ${target} PROPERTY LAIGE_HAS_PAGE ON)

  set(shell ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  # The level is that of the last pass over the linked program, where -O3 mostly adds bytes.
  target_link_options(${target} PRIVATE $<$<CONFIG:Release>:-Os>
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFORCE_FILESYSTEM -lidbfs.js --post-js=${shell}/for_page.js)
  _laige_link_small(${target})
  file(GLOB_RECURSE shell_files ${shell}/*)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${shell_files})
  # So that the data of a pack that has since been embedded is not shipped too.
  add_custom_command(TARGET ${target} PRE_LINK
    COMMAND ${CMAKE_COMMAND} -E rm -f $<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}>.data
    VERBATIM)
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND ${CMAKE_COMMAND} -D script=$<TARGET_FILE:${target}> -D site=$<TARGET_FILE_DIR:${target}>/${target}-site
      -P ${shell}/make_site.cmake
    VERBATIM)
endfunction()
