"""C programs build against an install that has been moved, by pkg-config and by CMake."""

import re
import shlex

from shipping_case import LAIGE, REPOSITORY, ShippingCase

C99 = ["gcc", "-std=c99", "-pedantic-errors", "-Wall", "-Wextra", "-Werror"]
PROGRAM, *FUNCTIONS = re.findall(r"```c\n(.*?)```", (REPOSITORY / "docs/c-api.md").read_text(), re.DOTALL)
OUTPUT = "cell 3, 3 at height 2\n"

PROJECT = """cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C)
find_package(laige REQUIRED)
foreach(library c c_static)
  add_executable(${library} main.c)
  target_link_libraries(${library} PRIVATE laige::${library})
endforeach()
"""


class Install(ShippingCase):
    def setUp(self) -> None:
        super().setUp()
        self.prefix = self.install().rename(self.folder / "moved here")
        self.write("main.c", PROGRAM)
        self.call(LAIGE, "bake", REPOSITORY / "samples/minimal/scene.yaml", "-o", "pack.bin")

    def flags(self, *arguments: str) -> list[str]:
        return shlex.split(self.call("env", f"PKG_CONFIG_PATH={self.prefix}/lib/pkgconfig", "pkg-config", "--cflags",
                                     "--libs", *arguments))

    def test_shared_by_pkg_config(self) -> None:
        self.assertTrue((self.prefix / "lib/liblaige.so").is_file())
        self.write("main.c", PROGRAM + "".join(FUNCTIONS))
        self.call(*C99, "main.c", "-o", "game", *self.flags("laige"))
        self.assertEqual(self.call("env", f"LD_LIBRARY_PATH={self.prefix}/lib", "./game"), OUTPUT)
        self.call(*C99, self.prefix / "share/laige/samples/minimal_c/main.c", *self.flags("laige", "glfw3"))

    def test_static_by_pkg_config_takes_only_the_topics_that_are_called(self) -> None:
        self.call(*C99, "-static", "main.c", "-o", "game", *self.flags("--static", "laige"))
        self.assertEqual(self.call("./game"), OUTPUT)
        symbols = self.call("nm", "--demangle", "game")
        self.assertIn("laige::World::edit", symbols)
        for unused in ("Renderer::", "World::save_edits", "World::snapshot", "Objects::spawn", "Frame::add_text"):
            self.assertNotIn(f"laige::{unused}", symbols)

    def test_a_static_game_that_draws_links_light_only_if_it_asks_for_it(self) -> None:
        draws = "void draw(laige_renderer* gl, laige_world* world) { %s laige_renderer_draw(gl, world, 0, 0); }"
        for call in ("", "laige_light_start(world);"):
            self.write("main.c", PROGRAM + draws % call)
            self.call(*C99, "-static", "main.c", "-o", "game", *self.flags("--static", "laige"))
            symbols = self.call("nm", "--demangle", "game")
            self.assertIn("laige::Renderer::draw", symbols)
            self.assertEqual("laige::WorldLight::" in symbols, bool(call))

    def test_the_static_library_goes_into_a_shared_one(self) -> None:
        flags = ["-l:liblaige.a" if flag == "-llaige" else flag for flag in self.flags("--static", "laige")]
        self.call(*C99, "-shared", "-fPIC", "-Wl,--no-undefined", "main.c", "-o", "libgame.so", *flags)
        self.call("gcc", "./libgame.so", "-o", "game")
        self.assertEqual(self.call("./game"), OUTPUT)

    def test_a_cmake_project_in_c_alone(self) -> None:
        self.write("CMakeLists.txt", PROJECT)
        self.call("cmake", "-B", "build", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.call("cmake", "--build", "build")
        self.assertEqual([self.call("build/c"), self.call("build/c_static")], [OUTPUT, OUTPUT])
        self.assertNotIn("liblaige", self.call("ldd", "build/c_static"))

    def test_the_sample_builds_by_itself(self) -> None:
        self.call("cmake", "-S", self.prefix / "share/laige/samples/minimal_c", "-B", "build", "-GNinja",
                  f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.call("cmake", "--build", "build")
        self.assertTrue((self.folder / "build/minimal_c.bin").is_file())

    def test_an_embedded_pack(self) -> None:
        scene = self.prefix / "share/laige/samples/minimal/scene.yaml"
        self.write("CMakeLists.txt", PROJECT.replace("LANGUAGES C", "LANGUAGES C CXX") +
                   f'laige_add_pack(c SCENES "{scene}" NAME game EMBED)')
        self.write("main.c", "#include <stddef.h>\n" + FUNCTIONS[0] + PROGRAM.replace(
            'laige_pack_open("pack.bin"', "laige_pack_borrow_memory(laige_game_pack_bytes, laige_game_pack_size"))
        self.call("cmake", "-B", "build", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.call("cmake", "--build", "build", "--target", "c")
        self.assertEqual(self.call("build/c"), OUTPUT)
