cmake_minimum_required(VERSION 3.25)
project(minimal_c LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
  find_package(laige REQUIRED)
endif()
find_package(glfw3 3.3 REQUIRED)

add_executable(minimal_c main.c)
set_target_properties(minimal_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(minimal_c PRIVATE laige::c_static glfw)
laige_add_pack(minimal_c SCENES ../minimal/scene.yaml)
