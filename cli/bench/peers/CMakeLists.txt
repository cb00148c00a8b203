find_package(OpenGL REQUIRED)
find_package(SDL2 REQUIRED)
find_package(SFML 2.5 REQUIRED COMPONENTS graphics)

add_executable(laige-peers
  art_sheet.cpp
  draw_cases.cpp
  draw_scene.cpp
  fairness.cpp
  laige_painter.cpp
  lit_scene.cpp
  main.cpp
  painters_order.cpp
  sdl_painter.cpp
  sfml_painter.cpp)
laige_compiler_options(laige-peers)
target_include_directories(laige-peers PRIVATE ..)
target_compile_definitions(laige-peers PRIVATE GL_GLEXT_PROTOTYPES)
target_link_libraries(laige-peers PRIVATE
  laige::runtime laige_bench CLI11::CLI11 fmt::fmt glfw OpenGL::GL SDL2::SDL2 sfml-graphics)
target_include_directories(laige-peers PRIVATE ${PROJECT_SOURCE_DIR}/formats)
