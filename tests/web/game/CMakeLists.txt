# The smallest game as the SDK has it, and a program that leaves its loop.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

find_package(laige REQUIRED)
add_subdirectory(samples/minimal)

add_executable(leaving leaving.cpp)
target_link_libraries(leaving PRIVATE laige::core)
laige_add_page(leaving)
