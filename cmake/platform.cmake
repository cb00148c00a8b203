# laige_platform_sources(<target> [WINDOWS <file>...] [LINUX <file>...] [OTHERS <file>...])
#
# Adds the files that are named for the system being built for, or else those after OTHERS.
function(laige_platform_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "WINDOWS;LINUX;OTHERS")
  string(TOUPPER ${CMAKE_SYSTEM_NAME} system)
  if(NOT DEFINED arg_${system})
    set(system OTHERS)
  endif()
  target_sources(${target} PRIVATE ${arg_${system}})
  # The macros of <windows.h> take such names as `near` and `small`.
  set_source_files_properties(${arg_WINDOWS} TARGET_DIRECTORY ${target} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Has Windows give the program its arguments in UTF-8, and let it use long paths.
function(laige_add_manifest target)
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows)
  if(MSVC)
    target_sources(${target} PRIVATE ${folder}/program.manifest)
  elseif(WIN32)
    # A target of its own, since windres mistakes a program's include folders if they have spaces.
    add_library(${target}_manifest OBJECT ${folder}/manifest.rc)
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${target}_manifest>)
  endif()
endfunction()
