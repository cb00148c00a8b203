find_package(OpenGL REQUIRED)
find_package(SDL2 REQUIRED)
find_package(SFML 2.5 REQUIRED COMPONENTS graphics)

add_executable(laige-peers laige_painter.cpp main.cpp sdl_painter.cpp sfml_painter.cpp)
laige_compiler_options(laige-peers)
target_include_directories(laige-peers PRIVATE ..)
target_link_libraries(laige-peers PRIVATE laige::runtime laige_bench glfw OpenGL::GL SDL2::SDL2 sfml-graphics)
