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
  if(EMSCRIPTEN)
    # These leave it one decoder of each kind, and one copy of each loop.
    target_compile_options(libzstd_static PRIVATE
      -Os -DHUF_FORCE_DECOMPRESS_X1 -DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT -DZSTD_NO_INLINE)
  endif()
endif()

add_package(fmt fmt fmt::fmt HEADERS include/fmt SOURCES src/format.cc INCLUDE include)
add_package(giflib GIF GIF::gif HEADERS gif_lib.h SOURCES dgif_lib.c gif_err.c gifalloc.c openbsd-reallocarray.c)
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

add_package(yaml-cpp yaml-cpp yaml-cpp::yaml-cpp HEADERS include/yaml-cpp
  SOURCES src/*.cpp INCLUDE include DEFINE YAML_CPP_STATIC_DEFINE)
if(TARGET yaml-cpp)
  target_compile_definitions(yaml-cpp INTERFACE YAML_CPP_STATIC_DEFINE)
  set_target_properties(yaml-cpp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()

file(CONFIGURE OUTPUT exif/config.h CONTENT "#define GETTEXT_PACKAGE \"\"\n")
file(CONFIGURE OUTPUT exif/libexif/_stdint.h CONTENT "#include <stdint.h>\n")
add_package(libexif exif exif::exif HEADERS libexif/*.h HEADERS_IN libexif
  SOURCES libexif/*.c libexif/*/*.c OPTIONS -O1 -I${PROJECT_BINARY_DIR}/exif)
if(TARGET exif)
  install(FILES ${PROJECT_BINARY_DIR}/exif/libexif/_stdint.h DESTINATION include/libexif)
endif()

# The decoder alone.
add_package(libwebp WebP WebP::webp HEADERS src/webp
  SOURCES src/dec/*.c src/demux/*.c src/dsp/*.c src/utils/*.c
  EXCEPT "/([a-z]*_?enc|cost|ssim|bit_writer|huffman_encode)[a-z0-9_]*\\.c$|_(mips[a-z0-9_]*|msa)\\.c$")
if(TARGET webp)
  add_library(webpdemux INTERFACE)
  target_link_libraries(webpdemux INTERFACE webp)
  install(TARGETS webpdemux EXPORT WebP)
endif()

add_package(brotli brotli brotli::brotlidec SOURCES c/common/*.c c/dec/*.c INCLUDE c/include)

# TrueType and OpenType, also wrapped as WOFF and WOFF2.
file(CONFIGURE OUTPUT freetype_modules.h CONTENT [[
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, t1_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
FT_USE_MODULE(FT_Renderer_Class, ft_raster1_renderer_class)
]])
add_package(freetype freetype Freetype::Freetype HEADERS include/* HEADERS_IN freetype2
  SOURCES src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c src/base/ftsystem.c
    src/cff/cff.c src/gzip/ftgzip.c src/psaux/psaux.c src/pshinter/pshinter.c src/psnames/psnames.c src/raster/raster.c
    src/sfnt/sfnt.c src/smooth/smooth.c src/truetype/truetype.c src/type1/type1.c
  INCLUDE include OPTIONS -O1 -I${PROJECT_BINARY_DIR} -I${brotli_SOURCE}/c/include
  DEFINE FT2_BUILD_LIBRARY FT_CONFIG_MODULES_H="freetype_modules.h" FT_CONFIG_OPTION_SYSTEM_ZLIB FT_CONFIG_OPTION_USE_BROTLI)
if(TARGET Freetype)
  target_sources(Freetype PRIVATE $<TARGET_OBJECTS:brotlidec>)
  set_target_properties(Freetype PROPERTIES OUTPUT_NAME freetype)
endif()

# The sort of 64-bit integers alone, which `laige bench` compares with laige's.
add_package(highway hwy hwy::hwy_contrib HEADERS hwy
  SOURCES hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc hwy/contrib/sort/vqsort.cc
    hwy/contrib/sort/vqsort_u64a.cc)

# For Windows only.
add_package(glfw glfw3 glfw HEADERS include/GLFW DEFINE _GLFW_WIN32 UNICODE LINK gdi32
  SOURCES src/context.c src/init.c src/input.c src/monitor.c src/vulkan.c src/window.c
    src/egl_context.c src/osmesa_context.c src/wgl_context.c src/win32_*.c)
if(TARGET glfw)
  set_target_properties(glfw PROPERTIES OUTPUT_NAME glfw3 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()

add_package(imgui imgui imgui::imgui
  HEADERS *.h backends/imgui_impl_glfw.h backends/imgui_impl_opengl3.h
  SOURCES imgui*.cpp backends/imgui_impl_glfw.cpp backends/imgui_impl_opengl3.cpp EXCEPT _demo
  OPTIONS -O1 -I${glfw_SOURCE}/include DEFINE IMGUI_DISABLE_DEMO_WINDOWS)
