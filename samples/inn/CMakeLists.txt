find_package(glfw3 3.3 REQUIRED)

add_executable(inn main.cpp)
target_link_libraries(inn PRIVATE laige::runtime glfw)
target_compile_definitions(inn PRIVATE GLFW_INCLUDE_NONE)
laige_add_pack(inn SCENES inn.yaml)
