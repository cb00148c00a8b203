"""laige_add_pack bakes again when a file appears that the scene has done without."""

import json

from shipping_case import LAIGE, REPOSITORY, ShippingCase

PROJECT = f"""
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
include([[{REPOSITORY}/cmake/laige_add_pack.cmake]])
add_executable(game main.cpp)
laige_add_pack(game SCENES maps/scene.yaml)
"""
MAP = """<map orientation="isometric" tilewidth="64" tileheight="32">
<objectgroup><object name="it" type="Orc"/></objectgroup></map>"""
SHEET = '{"meta": {"image": "export/real.png"}, "frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}]}'
CLASSES = json.dumps({"propertyTypes": [
    {"type": "class", "name": "Orc", "members": [{"name": "hp", "type": "int", "value": 7}]}]})


class NewSources(ShippingCase):
    def build(self) -> bytes:
        """Gives the pack, which is a fresh one, and which a second build leaves alone."""
        self.call("cmake", "--build", "my game/build")
        pack = (self.folder / "my game/build/game.bin").read_bytes()
        self.assertTrue(pack == self.baked("my game/maps/scene.yaml"))
        self.assertNotIn("Baking", self.call("cmake", "--build", "my game/build"))
        return pack

    def check_generator(self, generator: str) -> None:
        texts = {"CMakeLists.txt": PROJECT, "main.cpp": "int main() {}", "maps/inn.tmx": MAP, "art/hero.json": SHEET,
                 "maps/scene.yaml": "map: inn.tmx\nsprites: {hero: {sheet: ../art/hero.json}}"}
        for name, text in texts.items():
            self.write(f"my game/{name}", text)
        self.paint("my game/art/hero.png", (1, 2, 3))
        self.call("cmake", "-S", "my game", "-B", "my game/build", "-G", generator, f"-DLAIGE_HOST_PROGRAM={LAIGE}")
        packs = {self.build()}
        self.write("my game/game.tiled-project", CLASSES)
        packs.add(self.build())
        self.paint("my game/art/export/real.png", (4, 5, 6))
        packs.add(self.build())
        self.assertEqual(len(packs), 3)

    def test_make(self) -> None:
        self.check_generator("Unix Makefiles")

    def test_ninja(self) -> None:
        self.check_generator("Ninja")
