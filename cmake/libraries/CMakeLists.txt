# The parts of each library that laige uses, for scripts/libraries. The libraries' own builds take several times as
# long, and some have none that cross-compiles. A library is built if LIBRARY_SOURCE names its folder.
cmake_minimum_required(VERSION 3.25)
project(laige_libraries LANGUAGES C CXX)

include(CMakePackageConfigHelpers)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-O2 -w -ffp-contract=off -ffunction-sections -fdata-sections)
add_compile_definitions(NDEBUG)

# Installs `library` as the CMake package `package`, which holds the imported target `exported`. Paths are relative to
# the library's folder. SOURCES and HEADERS may be patterns, and EXCEPT is a regular expression.
function(add_package library package exported)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "EXCEPT;HEADERS_IN" "SOURCES;INCLUDE;DEFINE;OPTIONS;HEADERS;LINK")
  set(root ${${library}_SOURCE})
  if(NOT root)
    return()
  endif()
  string(REGEX MATCH "(.*::)?(.*)" exported ${exported})
  set(namespace ${CMAKE_MATCH_1})
  set(name ${CMAKE_MATCH_2})
  foreach(paths SOURCES INCLUDE HEADERS)
    list(TRANSFORM arg_${paths} PREPEND ${root}/)
  endforeach()

  if(arg_SOURCES)
    file(GLOB sources ${arg_SOURCES})
    if(arg_EXCEPT)
      list(FILTER sources EXCLUDE REGEX ${arg_EXCEPT})
    endif()
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PRIVATE ${root} ${arg_INCLUDE})
    target_compile_definitions(${name} PRIVATE ${arg_DEFINE})
    target_compile_options(${name} PRIVATE ${arg_OPTIONS})
    target_link_libraries(${name} PRIVATE ${arg_LINK})
  else()
    add_library(${name} INTERFACE)
  endif()

  file(GLOB headers ${arg_HEADERS})
  install(CODE "set(headers [[${headers}]])
    file(INSTALL \${headers} DESTINATION \"\${CMAKE_INSTALL_PREFIX}/include/${arg_HEADERS_IN}\")")
  install(TARGETS ${name} EXPORT ${package} INCLUDES DESTINATION include)
  install(EXPORT ${package} NAMESPACE "${namespace}" FILE ${package}Config.cmake DESTINATION lib/cmake/${package})
  write_basic_package_version_file(${package}ConfigVersion.cmake
    VERSION ${${library}_VERSION} COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
  install(FILES ${PROJECT_BINARY_DIR}/${package}ConfigVersion.cmake DESTINATION lib/cmake/${package})
  file(REAL_PATH /usr/share/doc/${${library}_PACKAGE}/copyright notice)
  install(FILES ${notice} DESTINATION share/licences RENAME ${library}.txt)
endfunction()

add_package(cli11 CLI11 CLI11::CLI11 HEADERS CLI)
add_package(glm glm glm::glm HEADERS glm)
add_package(json nlohmann_json nlohmann_json::nlohmann_json HEADERS nlohmann)
add_package(stb stb stb::stb HEADERS stb)
add_package(tl-expected tl-expected tl::expected HEADERS tl)
add_package(xxhash xxHash xxHash::xxhash HEADERS xxhash.h)

add_package(zstd zstd zstd::libzstd_static HEADERS lib/zstd.h lib/zstd_errors.h
  SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c
  DEFINE ZSTD_DISABLE_ASM ZSTD_TRACE=0 XXH_NAMESPACE=ZSTD_)
if(TARGET libzstd_static)
  set_target_properties(libzstd_static PROPERTIES OUTPUT_NAME zstd)
endif()

add_package(fmt fmt fmt::fmt HEADERS include/fmt SOURCES src/format.cc INCLUDE include)
add_package(giflib GIF GIF::GIF HEADERS gif_lib.h SOURCES dgif_lib.c gif_err.c gifalloc.c openbsd-reallocarray.c)
add_package(pugixml pugixml pugixml::pugixml HEADERS src/*.hpp SOURCES src/pugixml.cpp DEFINE PUGIXML_NO_XPATH)

# Google's own package names the same targets; here they are one archive.
add_package(googletest GTest GTest::gtest HEADERS googlemock/include/gmock googletest/include/gtest
  SOURCES googlemock/src/gmock-all.cc googletest/src/gtest-all.cc
  INCLUDE googlemock googlemock/include googletest googletest/include OPTIONS -O0)
if(TARGET gtest)
  add_library(gtest_main STATIC ${googletest_SOURCE}/googletest/src/gtest_main.cc)
  target_include_directories(gtest_main PRIVATE ${googletest_SOURCE}/googletest/include)
  add_library(gmock INTERFACE)
  target_link_libraries(gmock INTERFACE gtest)
  target_link_libraries(gtest_main INTERFACE gtest)
  install(TARGETS gmock gtest_main EXPORT GTest)
endif()
