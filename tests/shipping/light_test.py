"""laige_add_pack lights a game exactly while its scene has light, and only then links the code for it."""

from shipping_case import LAIGE, ShippingCase

PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
find_package(laige REQUIRED)
foreach(name beside inside server)
  add_executable(${name} main.cpp)
  target_compile_definitions(${name} PRIVATE HEADER="${name}_pack.hpp" PACK=${name}_pack)
endforeach()
target_link_libraries(beside laige::runtime)
target_link_libraries(inside laige::runtime)
target_link_libraries(server laige::core)
laige_add_pack(beside SCENES first.yaml scene.yaml)
laige_add_pack(inside SCENES first.yaml scene.yaml EMBED)
laige_add_pack(server SCENES first.yaml scene.yaml)
"""
MAIN = """
#include <cstdio>
#include <laige/world.hpp>
#include HEADER
int main() {
    auto world = laige::World::create(PACK::open().value(), {.scene = "scene"}).value();
    const auto list = world.begin_frame({.viewport = {8, 8}}).build().value();
    std::printf("%s", list.light ? "lit" : list.lacks_light ? "lacks light" : "plain");
}
"""
PROGRAMS = ["beside", "inside", "server"]


class Light(ShippingCase):
    def build(self, scene: str) -> str:
        self.write("scene.yaml", scene)
        return self.call("cmake", "--build", "build")

    def expect(self, outputs: list[str]) -> None:
        self.assertEqual([self.call(f"build/{name}") for name in PROGRAMS], outputs)
        self.assertEqual(["laige::WorldLight::" in self.call("nm", "--demangle", f"build/{name}") for name in PROGRAMS],
                         [output == "lit" for output in outputs])
        self.assertNotRegex(self.call("cmake", "--build", "build"), "Baking|Building|Linking")

    def check_generator(self, generator: str, first: str, *scenes: str) -> None:
        for name, text in {"CMakeLists.txt": PROJECT, "main.cpp": MAIN, "first.yaml": "{}"}.items():
            self.write(name, text)
        self.call("cmake", "-B", "build", "-G", generator, f"-DCMAKE_PREFIX_PATH={self.install()}")
        for scene in (first, *scenes):
            self.build(scene)
            self.expect(["lit", "lit", "lacks light"] if "light" in scene else ["plain"] * 3)
        self.assertNotIn("main.cpp", self.build(scenes[-1] + "\nbackground: '#123456'"))

    def test_light_comes_with_ninja(self) -> None:
        self.check_generator("Ninja", "tick_rate: 60", "light: {ambient: '#404040'}")

    def test_light_goes_with_make(self) -> None:
        self.check_generator("Unix Makefiles", "light: {ambient: '#404040'}", "tick_rate: 60")

    def test_the_answer_replaces_nothing_that_matters(self) -> None:
        self.write("cells.csv", ".")
        self.write("scene.yaml", "tilemaps: [{cells: {file: cells.csv}}]")
        for name in ("scene.yaml", "cells.csv", "pack.bin", "pack.d"):
            self.assertIn("error", self.call(LAIGE, "bake", "scene.yaml", "--depfile", "pack.d", "--has-light", name,
                                             fails=True))
        self.assertEqual((self.folder / "cells.csv").read_text(), ".")
        self.assertFalse((self.folder / "pack.bin").exists())
