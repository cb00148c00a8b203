"""The zips hold all that a player and a game's build need."""

import re
import shlex
import shutil
from pathlib import Path

from PIL import Image
from wine_case import SOURCE, WineCase, unzip

PARTS_OF_WINDOWS = {"advapi32", "gdi32", "kernel32", "msvcrt", "shell32", "user32"}


class Sdk(WineCase):
    def assert_needs_only_windows(self, program: Path) -> None:
        imports = re.findall(r"DLL Name: (.*)\.dll", self.call("x86_64-w64-mingw32-objdump", "-p", program).lower(),
                             re.IGNORECASE)
        self.assertIn("kernel32", imports)
        self.assertLessEqual(set(imports), PARTS_OF_WINDOWS, program)

    def test_the_zips_need_no_library_and_carry_their_notices(self) -> None:
        game = unzip("starfall", self.folder)
        for program in [game / "starfall.exe", self.sdk / "bin/laige.exe", *self.sdk.glob("bin/*.dll")]:
            self.assert_needs_only_windows(program)
        for name in ["glad", "glfw", "glm", "laige", "mingw-w64", "xxhash", "zstd"]:
            self.assertIn("copyright", (game / f"licences/{name}.txt").read_text().lower())
        self.assertTrue((self.sdk / "share/laige/licences/program/freetype.txt").exists())

    def build(self) -> str:
        return self.call("cmake", "--build", "a build")

    def assert_the_game_has_the_scene(self) -> None:
        self.call("wine", "a build/game.exe")
        for pack in ["a build/game.bin", "inside.bin"]:
            self.assert_baked_as_on_linux(pack, "game/village/scene.yaml")

    def test_a_game_builds_with_the_sdk_and_its_laige_bakes_when_a_source_changes(self) -> None:
        shutil.copytree(SOURCE / "tests/windows/game", self.folder / "game")
        self.call(*self.laige, "new", "game/village")
        baker = self.folder / "laige"
        baker.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, self.laige))} "$@"\n')
        baker.chmod(0o755)
        self.call("cmake", "-S", "game", "-B", "a build", "-G", "Ninja", "--toolchain", self.sdk / "toolchain.cmake",
                  f"-DLAIGE_HOST_PROGRAM={baker}")
        self.build()
        self.assert_the_game_has_the_scene()
        self.assert_needs_only_windows(self.folder / "a build/minimal/minimal.exe")
        self.start("wine", "a build/minimal/minimal.exe")
        self.find_window("Arrow keys walk")
        self.wait_until(lambda: self.screenshot().getpixel((5, 5)) == (0x16, 0x46, 0x6b))
        self.assertIn("no work to do", self.build())

        art = self.folder / "game/village/art"
        Image.new("RGB", (32, 32), "red").save(art / "sand.png")
        self.build()
        self.assert_the_game_has_the_scene()

        # CMake's depfiles cannot hold this name.
        (art / "sand.png").rename(art / "sand & shells.png")
        self.change("game/village/scene.yaml", "art/sand.png", "art/sand & shells.png")
        self.build()
        Image.new("RGB", (32, 32), "blue").save(art / "sand & shells.png")
        self.build()
        self.assert_the_game_has_the_scene()
