# libexif::libexif. The library has no CMake package.
include(${CMAKE_CURRENT_LIST_DIR}/laige_find_library.cmake)
laige_find_library(libexif::libexif HEADER libexif/exif-data.h NAMES exif libexif)
