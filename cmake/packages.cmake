set(CPACK_GENERATOR DEB TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME laige-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_VERSION ${PROJECT_VERSION})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Toolchain and runtime for isometric games")
set(CPACK_PACKAGE_CONTACT "The laige authors")
set(CPACK_PACKAGE_DESCRIPTION
  "The laige program turns YAML scenes, Tiled maps and art into one pack.\nA small C++20 library draws it in a game.")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beyond what the program links: the OpenGL that it loads as it runs, and what a game is built with.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl-mesa0, libgl1, libgl1-mesa-dri, libexpected-dev, libglm-dev, libzstd-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.25), g++ (>= 4:12) | c++-compiler, make | ninja-build")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libglfw3-dev | libsdl2-dev, tiled")

include(CPack)
