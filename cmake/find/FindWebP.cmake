# WebP::webp and WebP::webpdemux, from libwebp's own package. Debian leaves that out.
find_package(WebP CONFIG QUIET)
if(NOT WebP_FOUND)
  include(${CMAKE_CURRENT_LIST_DIR}/laige_find_library.cmake)
  laige_find_library(WebP::webp HEADER webp/decode.h NAMES webp)
  laige_find_library(WebP::webpdemux HEADER webp/demux.h NAMES webpdemux)
endif()
