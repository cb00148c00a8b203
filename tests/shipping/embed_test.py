"""EMBED in each kind of target, the program that a cross build bakes with, and what `laige embed` refuses."""

import shutil

from shipping_case import LAIGE, ShippingCase

PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
find_package(laige REQUIRED)
foreach(kind SHARED STATIC)
  string(TOLOWER ${kind} name)
  add_library(${name} ${kind} library.cpp)
  target_compile_definitions(${name} PRIVATE HEADER="${name}_pack.hpp" PACK=${name}_pack SIZE=${name}_size)
  target_link_libraries(${name} PRIVATE laige::runtime)
  laige_add_pack(${name} SCENES scene.yaml EMBED)
endforeach()
add_executable(game main.cpp)
target_link_libraries(game shared static)
"""
LIBRARY = """
#include <laige/laige.hpp>
#include HEADER
std::size_t SIZE() {
    const auto pack = PACK::open().value();
    const bool draws = laige::Renderer::create(pack, +[](const char*) -> void (*)() { return nullptr; }).has_value();
    return laige::World::create(pack) && !draws ? PACK::bytes().size() : 0;
}
"""
MAIN = """
#include <iostream>
std::size_t shared_size(), static_size();
int main() { std::cout << shared_size() << " " << static_size(); }
"""


class Embed(ShippingCase):
    def setUp(self) -> None:
        super().setUp()
        self.paint("art.png", (1, 2, 3))
        self.write("scene.yaml", "sprites: {s: {image: art.png}}")
        self.pack = self.baked("scene.yaml")

    def configure(self, *flags: str, fails: bool = False) -> str:
        for name, text in {"CMakeLists.txt": PROJECT, "library.cpp": LIBRARY, "main.cpp": MAIN}.items():
            self.write(name, text)
        output = self.call("cmake", "-B", "build", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.install()}", *flags,
                           fails=fails)
        return " ".join(output.split())

    def test_a_cross_build_of_libraries_bakes_with_the_program_that_it_names(self) -> None:
        # Naming the system is what makes it a cross build.
        self.assertIn("-DLAIGE_HOST_PROGRAM=", self.configure("-DCMAKE_SYSTEM_NAME=Linux", fails=True))
        host = self.folder / "host laige"
        self.assertIn("must be the full path", self.configure(f"-DLAIGE_HOST_PROGRAM={host}", fails=True))
        shutil.copy(LAIGE, host)
        self.configure()
        (self.folder / "prefix/bin/laige").write_text("for another processor")
        self.call("cmake", "--build", "build")
        self.assertEqual(self.call("build/game"), f"{len(self.pack)} {len(self.pack)}")

    def test_only_the_room_made_for_the_pack_is_filled(self) -> None:
        self.call(LAIGE, "embed", "fresh.bin", "-o", "room.cpp")
        self.call("g++", "-c", "room.cpp")
        self.call(LAIGE, "embed", "fresh.bin", "--into", "room.o", "-o", "pack.o")
        self.assertIn(self.pack, (self.folder / "pack.o").read_bytes())

        self.call("g++", "-c", "-flto", "room.cpp", "-o", "lto.o")
        room = (self.folder / "room.o").read_bytes()
        (self.folder / "short.o").write_bytes(room[:len(self.pack) // 2])
        self.write("more.yaml", "{}")
        self.call(LAIGE, "bake", "scene.yaml", "more.yaml", "-o", "more.bin")
        for pack, wrong in [("fresh.bin", "lto.o"), ("fresh.bin", "short.o"), ("fresh.bin", "pack.o"),
                            ("more.bin", "room.o")]:
            self.assertIn("no room", self.call(LAIGE, "embed", pack, "--into", wrong, "-o", "bad.o", fails=True))
        self.assertIn("not a name", self.call(LAIGE, "embed", "fresh.bin", "--symbol=a;b", "-o", "bad.o", fails=True))
        self.assertIn("not a laige pack", self.call(LAIGE, "embed", "art.png", "-o", "bad.o", fails=True))
        self.assertFalse((self.folder / "bad.o").exists())
        self.assertIn("one of the inputs", self.call(LAIGE, "embed", "fresh.bin", "-o", "fresh.bin", fails=True))
