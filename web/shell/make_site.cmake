# Fills the folder `site` with a game's `script`, the files that Emscripten wrote beside it, and a page that runs them.
cmake_minimum_required(VERSION 3.25)

cmake_path(GET script STEM LAST_ONLY name)
cmake_path(GET script PARENT_PATH folder)
file(MAKE_DIRECTORY ${site})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/page DESTINATION ${site})

set(version "")
foreach(ending js wasm data)
  set(${ending}_size "")
  file(REMOVE ${site}/${name}.${ending})
  if(EXISTS ${folder}/${name}.${ending})
    file(COPY_FILE ${folder}/${name}.${ending} ${site}/${name}.${ending})
    file(SIZE ${site}/${name}.${ending} ${ending}_size)
    file(MD5 ${site}/${name}.${ending} hash)
    string(MD5 version ${version}${hash})
  endif()
endforeach()

string(REPLACE & "&amp;" game "${name}")
string(REPLACE < "&lt;" game "${game}")
string(REPLACE \" "&quot;" game "${game}")
configure_file(${CMAKE_CURRENT_LIST_DIR}/index.html.in ${site}/index.html @ONLY)
