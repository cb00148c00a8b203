"""Odd names stay text in JSON, and in a depfile that the real Make and Ninja read."""

import json
import os

from shipping_case import LAIGE, ODD_NAMES, ShippingCase

BAKE = f"'{LAIGE}' bake scene.yaml --depfile pack.d"


class Names(ShippingCase):
    def write_scene(self, images: list[str]) -> None:
        self.write("scene.yaml", json.dumps({"sprites": {f"s{i}": {"image": name} for i, name in enumerate(images)}}))

    def bakes(self, tool: str) -> bool:
        return "pack.bin: 1 scene" in self.call(tool)

    def check_tool(self, tool: str) -> None:
        for name in ODD_NAMES:
            self.paint(name, (1, 2, 3))
        self.write_scene(ODD_NAMES)
        self.assertTrue(self.bakes(tool))
        for name in ODD_NAMES:
            self.assertFalse(self.bakes(tool), name)
            self.paint(name, (4, 5, 6))
            self.assertTrue(self.bakes(tool), name)

        for name in ODD_NAMES[1:]:
            (self.folder / name).unlink()
        self.assertIn("scene.yaml:1:", self.call(tool, fails=True))
        self.write_scene(ODD_NAMES[:1])
        self.assertTrue(self.bakes(tool))
        self.assertFalse(self.bakes(tool))
        self.assertEqual(list((self.folder / "pack.d.links").iterdir()), [])
        self.assertEqual(list(self.folder.glob("injected*")), [])

    def test_make(self) -> None:
        self.write("Makefile", f"pack.bin:\n\t{BAKE}\n-include pack.d\n")
        self.check_tool("make")

    def test_ninja(self) -> None:
        self.write("build.ninja", f"rule bake\n command = {BAKE}\n depfile = pack.d\nbuild pack.bin: bake\n")
        self.check_tool("ninja")

    def test_ninja_bakes_again_after_a_save_during_a_bake(self) -> None:
        self.write("scene.yaml", "{}")
        self.write("main.cpp", "int main() {}")
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\nproject(game CXX)\nfind_package(laige)\n"
                   "add_executable(game main.cpp)\nlaige_add_pack(game SCENES scene.yaml)")
        self.write("laige", f"""#!/bin/sh
"{LAIGE}" "$@" && sleep 0.02 && if [ -e ../saved.yaml ]; then cat ../saved.yaml >../scene.yaml; rm ../saved.yaml; fi
""")
        (self.folder / "laige").chmod(0o755)
        self.call("cmake", "-B", "build", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.install()}",
                  f"-DLAIGE_HOST_PROGRAM={self.folder}/laige")
        self.call("cmake", "--build", "build")
        self.write("scene.yaml", "tick_rate: 30")
        self.write("saved.yaml", "tick_rate: 20")
        self.call("cmake", "--build", "build")
        self.assertEqual((self.folder / "scene.yaml").read_text(), "tick_rate: 20")
        self.call("cmake", "--build", "build")
        self.assertEqual((self.folder / "build/game.bin").read_bytes(), self.baked("scene.yaml"))

    def test_a_save_during_a_bake_is_not_missed(self) -> None:
        self.write("Makefile", f"pack.bin:\n\t{BAKE}\n-include pack.d\n")
        self.paint("large.png", (1, 2, 3), (3000, 3000))
        self.write_scene(["large.png"])
        self.assertTrue(self.bakes("make"))
        # The depfile is written after the sources are read, and before the pack.
        during = (self.folder / "pack.d").stat().st_mtime_ns
        os.utime(self.folder / "large.png", ns=(during, during))
        self.assertTrue(self.bakes("make"))

    def test_a_pack_that_no_depfile_can_name_is_refused(self) -> None:
        self.write_scene([])
        for name in ("a\nb.bin", "a;b.bin", "50%.bin"):
            refusal = self.call(LAIGE, "bake", "scene.yaml", "-o", name, "--depfile", "d", fails=True)
            self.assertIn("plainer path", refusal)
            self.assertFalse((self.folder / name).exists() or (self.folder / "d").exists())

    def test_json(self) -> None:
        name = "a \"b\" 'c' #1 $d \\ {}\n\té"
        self.paint("art.png", (1, 2, 3))
        self.write(f"{name}.yaml", json.dumps({
            "tiles": {"t": {"top": "art.png"}},
            "sprites": {name: {"image": "art.png"}},
            "tilemaps": [{"name": name, "cells": "t"}],
            "objects": [{"name": name, "sprite": name, "at": [0, 0]}],
        }))
        self.call(LAIGE, "bake", f"{name}.yaml")
        scene = json.loads(self.call(LAIGE, "inspect", "pack.bin", "--json"))["scenes"][0]
        self.assertEqual([scene["name"], *scene["sprites"], scene["tilemaps"][0]["name"]], [name] * 3)
        picks = self.call(LAIGE, "pick", "pack.bin", "--size=64x64", "--center=0,0", "--at=32,28", "--at=32,48")
        on_object, on_tile = map(json.loads, picks.splitlines())
        self.assertEqual([on_object["name"], on_tile["tilemap"]], [name] * 2)
