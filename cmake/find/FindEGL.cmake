# EGL::EGL. CMake's OpenGL::EGL would bring libOpenGL with it.
include(${CMAKE_CURRENT_LIST_DIR}/laige_find_library.cmake)
laige_find_library(EGL::EGL HEADER EGL/egl.h NAMES EGL)
