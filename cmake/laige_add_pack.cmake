include_guard(GLOBAL)
cmake_policy(VERSION 3.25)

# laige_add_pack(<target> SCENES <file>... [NAME <name>] [EMBED] [NO_PAGE])
#
# Bakes the scenes into NAME.bin beside the target, or with EMBED into the target itself. Either way the target may
# include "NAME_pack.hpp" and call NAME_pack::open(). NAME is the target's name unless given.
# That gives the pack its light, and so links the code for it, if it has any and the target links laige::runtime.
# LAIGE_HOST_PROGRAM names the laige that bakes, which a build for another system must do.
# For a browser, an executable also gets a page, unless it has NO_PAGE.
function(laige_add_pack target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EMBED;NO_PAGE" NAME SCENES)
  if(NOT TARGET ${target} OR NOT DEFINED arg_SCENES OR DEFINED arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "usage: laige_add_pack(<existing target> SCENES <file>... [NAME <name>] [EMBED] [NO_PAGE])")
  endif()

  set(name ${target})
  set(baker ${target}_pack)
  if(DEFINED arg_NAME)
    set(name "${arg_NAME}")
    set(baker "${target}_${name}_pack")
  endif()
  if(NOT name MATCHES "^[A-Za-z0-9_.+-]+$")
    message(FATAL_ERROR "laige_add_pack: NAME '${name}' may hold only letters, digits and _ . + -")
  endif()
  string(MAKE_C_IDENTIFIER ${name}_pack identifier)

  set(scenes)
  foreach(scene IN LISTS arg_SCENES)
    cmake_path(ABSOLUTE_PATH scene)
    # CMake passes these on to Make and Ninja as syntax.
    if(scene MATCHES "[\n\r]|\\$[(<]")
      message(FATAL_ERROR "laige_add_pack: CMake cannot put '${scene}' in a command; rename it")
    endif()
    list(APPEND scenes "${scene}")
  endforeach()

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/laige_packs/${baker})
  set(templates ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/pack)
  set(pack ${folder}/${name}.bin)
  configure_file(${templates}/light.hpp.in ${folder}/include/${identifier}_light.hpp @ONLY)
  if(arg_EMBED)
    configure_file(${templates}/embedded.hpp.in ${folder}/include/${identifier}.hpp @ONLY)
    _laige_embed(${target} ${baker} ${pack} laige_${identifier})
  else()
    configure_file(${templates}/beside.hpp.in ${folder}/include/${identifier}.hpp @ONLY)
    add_custom_target(${baker})
  endif()
  # A pack beside the program is baked for each configuration.
  set(baked_include ${folder}/baked)
  if(NOT arg_EMBED AND NOT EMSCRIPTEN)
    string(APPEND baked_include $<CONFIG>)
  endif()
  set_target_properties(${baker} PROPERTIES
    LAIGE_SCENES "${scenes}" LAIGE_HAS_LIGHT ${baked_include}/${identifier}_has_light.inc)
  target_include_directories(${target} PRIVATE ${folder}/include ${baked_include})
  set_target_properties(${target} PROPERTIES LAIGE_HAS_PACK ON)
  add_dependencies(${target} ${baker})

  if(arg_EMBED OR EMSCRIPTEN)
    _laige_bake(${baker} ${pack} laige_packs/${baker}/sources.d)
  else()
    # The target may yet be given another output folder.
    cmake_language(EVAL CODE "cmake_language(DEFER CALL _laige_bake_beside ${target} ${baker} ${name}.bin)")
  endif()
  if(EMSCRIPTEN AND NOT arg_EMBED)
    string(REPLACE @ @@ escaped_pack ${pack})
    target_link_options(${target} PRIVATE --preload-file=${escaped_pack}@/${name}.bin)
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${pack})
  endif()
  get_target_property(type ${target} TYPE)
  if(EMSCRIPTEN AND type STREQUAL "EXECUTABLE" AND NOT arg_NO_PAGE)
    laige_add_page(${target})
  endif()
endfunction()

# The laige that runs on the machine that builds.
function(_laige_find_program result)
  if(LAIGE_HOST_PROGRAM)
    if(NOT IS_ABSOLUTE "${LAIGE_HOST_PROGRAM}" OR NOT EXISTS "${LAIGE_HOST_PROGRAM}" OR IS_DIRECTORY "${LAIGE_HOST_PROGRAM}")
      message(FATAL_ERROR "LAIGE_HOST_PROGRAM must be the full path of the laige program, but is '${LAIGE_HOST_PROGRAM}'")
    endif()
    set(${result} ${LAIGE_HOST_PROGRAM} PARENT_SCOPE)
  elseif(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "laige_add_pack needs a laige that runs on this machine, since the build is for another. "
      "Name it with -DLAIGE_HOST_PROGRAM=/path/to/bin/laige")
  elseif(TARGET laige::laige)
    set(${result} laige::laige PARENT_SCOPE)
  else()
    message(FATAL_ERROR "laige_add_pack needs the laige program. Turn LAIGE_BUILD_TOOLS on, or set LAIGE_HOST_PROGRAM")
  endif()
endfunction()

# The compiler makes an object file with an empty array of the pack's size, and laige copies the pack into that. So no
# compiler parses the pack's bytes, and laige need not know any format of object file.
function(_laige_embed target baker pack symbol)
  _laige_find_program(program)
  cmake_path(REPLACE_FILENAME pack room.cpp OUTPUT_VARIABLE room)
  cmake_path(REPLACE_FILENAME pack embedded${CMAKE_CXX_OUTPUT_EXTENSION} OUTPUT_VARIABLE embedded)
  add_custom_command(
    OUTPUT ${room}
    COMMAND ${program} embed ${pack} --symbol ${symbol} -o ${room}
    DEPENDS ${pack}
    COMMENT "Making room for ${baker}"
    VERBATIM)
  add_library(${baker} OBJECT EXCLUDE_FROM_ALL ${room})
  set_target_properties(${baker} PROPERTIES UNITY_BUILD OFF INTERPROCEDURAL_OPTIMIZATION OFF CXX_VISIBILITY_PRESET hidden)
  # Link-time optimisation would keep the array in the compiler's own form. /Zl suits the object to every configuration.
  if(MSVC)
    target_compile_options(${baker} PRIVATE /GL- /Zl)
  else()
    target_compile_options(${baker} PRIVATE -fno-lto -g0)
  endif()
  add_custom_command(
    OUTPUT ${embedded}
    COMMAND ${program} embed ${pack} --into $<TARGET_OBJECTS:${baker}> -o ${embedded}
    DEPENDS ${baker} $<TARGET_OBJECTS:${baker}>
    COMMENT "Embedding ${baker}"
    VERBATIM)
  target_sources(${target} PRIVATE ${embedded})
endfunction()

# A custom command's output cannot use $<TARGET_FILE_DIR>, so this follows CMake's rules for that folder.
function(_laige_bake_beside target baker file)
  get_property(binary_dir TARGET ${target} PROPERTY BINARY_DIR)
  get_property(folder TARGET ${target} PROPERTY RUNTIME_OUTPUT_DIRECTORY)
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(NOT folder)
    set(folder ${binary_dir})
  endif()
  if(multi_config AND NOT folder MATCHES "\\$<")
    string(APPEND folder /$<CONFIG>)
  endif()
  foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER ${config} config)
    get_property(own_folder TARGET ${target} PROPERTY RUNTIME_OUTPUT_DIRECTORY_${config})
    if(own_folder)
      set(folder $<$<CONFIG:${config}>:${own_folder}>$<$<NOT:$<CONFIG:${config}>>:${folder}>)
    endif()
  endforeach()
  _laige_bake(${baker} $<PATH:ABSOLUTE_PATH,NORMALIZE,${folder}/${file},${binary_dir}> laige_packs/${baker}/sources$<CONFIG>.d)
endfunction()

function(_laige_bake baker pack depfile)
  _laige_find_program(program)
  get_property(scenes TARGET ${baker} PROPERTY LAIGE_SCENES)
  get_property(has_light TARGET ${baker} PROPERTY LAIGE_HAS_LIGHT)
  set(forget_old_sources)
  if(CMAKE_GENERATOR MATCHES Makefiles)
    # This generator adds each depfile to the earlier ones, so a deleted source would have every later build bake.
    set(forget_old_sources COMMAND ${CMAKE_COMMAND} -E rm -f CMakeFiles/${baker}.dir/compiler_depend.internal)
  endif()
  set(for_es)
  if(EMSCRIPTEN)
    set(for_es --es)
  endif()
  add_custom_command(
    OUTPUT ${pack}
    COMMAND ${program} bake ${scenes} -o ${pack} --depfile ${depfile} --for-cmake ${for_es}
      --source-root ${CMAKE_SOURCE_DIR} --has-light ${has_light}
    ${forget_old_sources}
    DEPENDS ${program}
    DEPFILE ${CMAKE_CURRENT_BINARY_DIR}/${depfile}
    COMMENT "Baking ${baker}"
    VERBATIM)
  # The bake leaves that file alone if it is right. Ninja takes a step that leaves any output alone to have read its
  # inputs at its end, and would miss a source that was saved during the bake. So the file is this step's.
  add_custom_command(
    OUTPUT ${has_light}.stamp
    BYPRODUCTS ${has_light}
    COMMAND ${CMAKE_COMMAND} -E touch ${has_light}.stamp
    DEPENDS ${pack}
    COMMENT ""
    VERBATIM)
  target_sources(${baker} PRIVATE ${pack} ${has_light}.stamp)
endfunction()
