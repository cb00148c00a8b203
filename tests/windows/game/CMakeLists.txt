cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

find_package(laige REQUIRED)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE laige::core)
laige_add_pack(game SCENES village/scene.yaml)
laige_add_pack(game SCENES village/scene.yaml NAME inside EMBED)

add_subdirectory(${laige_DIR}/../../../share/laige/samples/minimal minimal)
