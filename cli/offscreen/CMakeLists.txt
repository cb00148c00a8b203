find_package(EGL REQUIRED)

add_library(laige_offscreen STATIC offscreen_egl.cpp)
laige_compiler_options(laige_offscreen)
target_include_directories(laige_offscreen PUBLIC .)
target_link_libraries(laige_offscreen PUBLIC laige::pipeline laige::runtime PRIVATE laige_glad EGL::EGL)
