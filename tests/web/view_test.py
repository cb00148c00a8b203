"""view.html against `laige render` and `laige pick`."""

import json
import shutil
from typing import Any
from urllib.parse import quote, urlencode

from PIL import Image
from shipping_case import LAIGE, REPOSITORY
from web_case import Picture, WebCase, picture_of

ISLAND = REPOSITORY / "samples/island/island.yaml"
MARKUP = "<img src=x onerror=document.title=1>"


class View(WebCase):
    def setUp(self) -> None:
        super().setUp()
        self.pack = self.site / "pack.bin"
        self.call(LAIGE, "bake", ISLAND, "-o", self.pack)

    def run_laige(self, command: str, *more: str, **flags: str) -> str:
        return self.call(LAIGE, command, self.pack, *more, *(f"--{name}={value}" for name, value in flags.items()))

    def rendered(self, **flags: str) -> Picture:
        self.run_laige("render", "-o", "want.png", **flags)
        picture = Image.open(self.folder / "want.png")
        return picture_of(Image.alpha_composite(Image.new("RGBA", picture.size, "#282828"), picture))

    def view(self, state: str = "running", /, **flags: str) -> None:
        self.open("view.html?" + urlencode({"pack": "pack.bin", **flags}), state)

    def assert_shows_as_render(self, **flags: str) -> None:
        self.view(**flags)
        self.assert_comes_to_show(self.rendered(**flags))

    def drop(self, name: str) -> None:
        data = {"items": [], "files": [str(self.folder / name)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.devtools("Input.dispatchDragEvent", type=kind, x=50, y=50, data=data)

    def picks(self, pixels: list[tuple[int, int]], **flags: str) -> list[str]:
        """What `laige pick` finds, in the page's words."""
        def words(hit: dict[str, Any]) -> str:
            if hit["hit"] == "tile":
                return "Cell {cell[0]}, {cell[1]} of {tilemap}: height {height}, {face} face".format(**hit)
            return "Object " + (hit["name"] or f"number {hit['index']}") if hit["hit"] else "Nothing"

        lines = self.run_laige("pick", *(f"--at={x},{y}" for x, y in pixels), **flags).splitlines()
        return [words(json.loads(line)) for line in lines]

    def picked(self) -> str:
        return str(self.js("document.getElementById('picked').textContent"))

    def test_it_draws_the_island_as_render_does(self) -> None:
        self.assert_shows_as_render(size="640x400")
        self.assert_shows_as_render(size="500x334", center="10,12.25", zoom="2", tick="200", background="000000")
        self.assert_shows_as_render(size="640x400", center="13,13", zoom="0.3")

    def test_it_draws_shapes_at_the_turn_and_the_cut_of_its_flags_and_keys(self) -> None:
        self.call(LAIGE, "bake", REPOSITORY / "samples/inn/inn.yaml", "-o", self.pack)
        # Little but the inn, since on a slope a pixel may be between two texels, and drivers take either.
        place = {"size": "500x400", "center": "10,8", "zoom": "3", "no-light": "true"}
        self.assert_shows_as_render(turn="1", cut="6", **place)
        self.press("KeyE", 69)
        self.press("PageUp", 33)
        self.assert_comes_to_show(self.rendered(turn="2", cut="7", **place))

    def test_it_lights_a_scene_by_its_flags_and_its_key(self) -> None:
        self.paint("white.png", (255, 255, 255))
        self.write("scene.yaml", """
            tiles: {t: {top: white.png}}
            tilemaps: [{cells: [t t t t t, t t t t t, t t t t t], heights: [0 0 0 0 0, 0 0 2 0 0, 0 0 0 0 0]}]
            light: {ambient: "#102030", sun: {towards: [-1, 0.2, 1], colour: "#404040"}}
            lights: [{at: [4.5, 1.5, 1], radius: 3, colour: "#ff8000"}]""")
        self.call(LAIGE, "bake", "scene.yaml", "-o", self.pack)
        place = {"size": "400x300", "center": "0.5,1.5"}
        self.assert_shows_as_render(**place)
        self.assertEqual(tuple(self.screenshot()[150, 200]), (0x50, 0x60, 0x70))
        flags = {"ambient": "404000", "sun": "1,0.5,2,000080", "sight": "0.5,1.5,1,4", **place}
        self.view(**flags, **{"no-light": ""})
        self.assertEqual(tuple(self.screenshot()[150, 200]), (255, 255, 255))
        self.press("KeyL", 76)
        self.assert_comes_to_show(self.rendered(**flags))

    def test_the_code_for_light_is_loaded_only_for_a_pack_or_a_flag_that_needs_it(self) -> None:
        def has_light() -> bool:
            return bool(self.js("performance.getEntries().some(({ name }) => name.includes('light_view'))"))

        flags = {"size": "320x200", "center": "12,12"}
        self.assert_shows_as_render(ambient="804020", **flags)
        self.assert_shows_as_render(**flags)
        self.assertFalse(has_light())
        self.paint("white.png", (255, 255, 255))
        self.write("scene.yaml", "{tiles: {t: {top: white.png}}, tilemaps: [{cells: t, origin: [12, 12]}], "
                                 "light: {ambient: '#ff0000'}}")
        self.pack = self.folder / "lit.bin"
        self.call(LAIGE, "bake", "scene.yaml", "-o", self.pack)
        self.drop("lit.bin")
        self.assert_comes_to_show(self.rendered(**flags))
        self.assertTrue(has_light())

    def test_it_applies_an_edits_file_as_render_does(self) -> None:
        edits = ("# A tower, a hole, a slope, and a cell in a new chunk.\r\n"
                 "- {tilemap: ground, cell: [12, 12], height: 14}\r\n"
                 "- {tilemap: ground, cell: [14, 12], tile: null}\r\n"
                 "- tilemap: ground\r\n  cell: [12, 15]\r\n  slope: [0, 2, 2, 0]\r\n"
                 "- {tilemap: ground, cell: [-900, 700], tile: s1}\r\n")
        flags = {"size": "640x400", "center": "12,12", "zoom": "2"}
        for folder in (self.site, self.folder):
            (folder / "edits.yaml").write_bytes(edits.encode("utf-16"))
            (folder / "empty.yaml").touch()
        changed = (self.rendered(edits="edits.yaml", **flags) != self.rendered(**flags)).any(axis=2)
        self.assertGreater(changed.mean(), 0.01)
        self.assert_shows_as_render(edits="edits.yaml", **flags)
        self.assert_shows_as_render(edits="empty.yaml", **flags)

    def test_faults_in_an_edits_file_have_their_places(self) -> None:
        for edits, want in ((f"\n- {{tilemap: ground, cell: [0, 0], tile: '{MARKUP}'}}",
                             f"bad.yaml:2:41: error: unknown tile '{MARKUP}'"),
                            ("- {tilemap: ground, cell: [0, 0], height: 1e9}", "bad.yaml:1:43: error: 'height' must"),
                            ("- {tilemap: ground]", "bad.yaml:1:")):
            (self.site / "bad.yaml").write_text(edits)
            self.devtools("Network.clearBrowserCache")
            self.view("failed", edits="bad.yaml")
            self.assertIn(want, self.message())
            self.assertEqual(self.js("document.images.length"), 0)

    def test_a_key_outlines_shapes(self) -> None:
        Image.new("RGB", (4, 4), "green").save(self.folder / "green.png")
        (self.folder / "box.yaml").write_text("""
            sprites: {crate: {top: green.png, boxes: [[[0, 0, 0], [2, 1, 3]]]}}
            objects: [{sprite: crate, at: [0, 0]}]""")
        self.call(LAIGE, "bake", "box.yaml", "-o", self.pack)

        def outlined() -> list[int]:
            """The left, top, right and bottom of all that is magenta, to the nearest four pixels."""
            picture = self.screenshot()
            rows, columns = (picture[..., 2] - picture[..., 1] > 40).nonzero()
            return [round(end(side) / 4) * 4 for end in (min, max) for side in (columns, rows) if len(side)]

        self.view(size="304x200", center="0,0", zoom="1.5")
        self.press("KeyB", 66)
        self.wait_until(lambda: outlined() == [104, 28, 248, 172], outlined)
        self.press("KeyB", 66)
        self.wait_until(lambda: not outlined(), outlined)

    def test_it_draws_a_scene_of_a_pack_of_format_1(self) -> None:
        shutil.copy(REPOSITORY / "tests/formats/frozen/pack-1.bin", self.pack)
        self.assert_shows_as_render(size="320x200", scene="cave", zoom="2", background="#ff000080")

    def test_it_draws_materials_and_keeps_names_as_text(self) -> None:
        self.paint("box.png", (200, 40, 0), (40, 40))
        self.write("scene.yaml", f"""
            materials: {{swap: {{code: "vec4 material(vec4 c) {{ return c.bgra; }}"}}}}
            sprites: {{box: {{image: box.png, pivot: [20, 20]}}}}
            objects: [{{name: "{MARKUP}", sprite: box, at: [0, 0], material: swap}}]""")
        self.call(LAIGE, "bake", "scene.yaml", "--es", "-o", self.pack)
        self.assert_shows_as_render(size="100x100", center="0,0")
        self.assertEqual(tuple(self.screenshot()[50, 50]), (0, 40, 200))
        self.click((50, 50))
        self.assertEqual(self.picked(), f"Object {MARKUP}")
        self.assertEqual(self.js("document.images.length"), 0)

    def test_a_click_picks_what_pick_does(self) -> None:
        flags = {"size": "640x400", "center": "12,14"}
        self.view(**flags)
        pixels = [(x, y) for x in range(15, 640, 87) for y in range(10, 340, 73)]
        wanted = self.picks(pixels, **flags)
        self.assertLessEqual({"Cell", "Object"}, {want.split()[0] for want in wanted})
        for pixel, want in zip(pixels, wanted, strict=True):
            self.click(pixel)
            self.assertEqual(self.picked(), want)

    # In the island's projection, 64 pixels to the right is one tile along x and one back along y.
    def test_the_mouse_pans_and_zooms_about_itself(self) -> None:
        self.view(size="640x400", center="12,12", zoom="1")
        self.mouse("mousePressed", (300, 200), button="left", clickCount=1)
        self.mouse("mouseMoved", (236, 200), button="left", buttons=1)
        self.mouse("mouseReleased", (236, 200), button="left", clickCount=1)
        self.assert_comes_to_show(self.rendered(size="640x400", center="13,11", zoom="1"))
        self.mouse("mouseWheel", (448, 200), deltaX=0, deltaY=-200)
        self.assert_comes_to_show(self.rendered(size="640x400", center="14,10", zoom="2"))
        self.assertEqual(self.picked(), "")

    def test_fingers_pan_pinch_and_pick_on_a_dense_display(self) -> None:
        self.set_window(320, 200, density=2, touch=True)
        self.view(size="640x400", center="12,12", zoom="1")
        self.touch([(150, 100)], [(130, 100)], [(118, 100)])
        self.assert_comes_to_show(self.rendered(size="640x400", center="13,11", zoom="1"))
        self.touch([(130, 100), (190, 100)], [(100, 100), (220, 100)])
        flags = {"size": "640x400", "center": "13,11", "zoom": "2"}
        self.assert_comes_to_show(self.rendered(**flags))
        self.touch([(100, 60)])
        self.assertEqual([self.picked()], self.picks([(200, 120)], **flags))

    def test_it_follows_the_window(self) -> None:
        flags = {"center": "12,12", "zoom": "1", "tick": "5"}
        self.view(**flags)
        self.js("document.getElementById('bar').hidden = true")
        for width, height, density in ((640, 400, 1), (300, 380, 1), (300, 380, 2), (300, 380, 1.5)):
            self.set_window(width, height, density)
            size = [int(width * density), int(height * density)]
            self.assert_comes_to_show(self.rendered(size="{}x{}".format(*size), **flags))
            self.assertEqual(self.js("[canvas.width, canvas.height]"), size)

    def test_it_plays_unless_it_is_paused(self) -> None:
        self.view()
        first = self.screenshot()
        self.wait_until(lambda: (self.screenshot() != first).any(), lambda: "nothing moves")
        self.browser.find_element("id", "pause").click()
        self.wait_until(lambda: (self.screenshot() == self.screenshot()).all(), lambda: "it goes on moving")

    def test_it_recovers_from_each_lost_context(self) -> None:
        flags = {"size": "320x200", "center": "12,12"}
        self.view(**flags)
        for _ in range(2):
            self.lose_and_restore_context()
            self.assert_comes_to_show(self.rendered(**flags))

    def test_dropped_files_are_shown_or_refused(self) -> None:
        flags = {"size": "320x200", "center": "12,12"}
        self.open("view.html?" + urlencode(flags), "empty")
        shutil.copy(self.pack, self.folder / "good.bin")
        self.write(MARKUP, "a shopping list")
        for _ in range(2):
            self.drop("good.bin")
            self.assert_comes_to_show(self.rendered(**flags))
            self.drop(MARKUP)
            self.wait_for_state("failed")
            self.assertIn(f"{MARKUP} cannot be shown: this is not a laige pack", self.message())

    def test_damage_anywhere_is_named(self) -> None:
        whole = self.pack.read_bytes()
        flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1:] for at in (40, len(whole) // 2, len(whole) - 9)]
        for index, damaged in enumerate([whole[:len(whole) // 2], *flipped]):
            (self.site / f"{index}.bin").write_bytes(damaged)
            self.view("failed", pack=f"{index}.bin")
            self.assertIn(f"{index}.bin cannot be shown: the pack is damaged", self.message())

    def test_a_bad_url_is_quoted_as_text(self) -> None:
        for flags, want in (({"pack": MARKUP}, f"{MARKUP} could not be loaded: the server answered 404"),
                            ({"zoom": MARKUP}, f"zoom takes a number from 1/4096 to 256, such as 0.5, not '{MARKUP}'"),
                            ({"center": "1,0x2"}, "center takes two numbers"),
                            ({"scene": MARKUP}, MARKUP),
                            ({"size": "65536x1"}, "no WebGL 2 canvas of this size"),
                            ({"edits": MARKUP}, f"{MARKUP} could not be loaded: the server answered 404")):
            self.view("failed", **flags)
            self.assertIn(want, self.message())
            self.assertEqual(self.js("document.images.length"), 0)

    def test_it_shows_progress(self) -> None:
        self.hold(".bin")
        self.open("view.html?size=64x64&pack=" + quote("pack.bin"), "loading")
        self.wait_until(lambda: abs(self.progress() - 0.5) < 1e-4, self.message)
        self.assertRegex(self.message(), r"^Loading: [\d.]+ of [\d.]+ MB$")
        self.release()
        self.wait_for_state("running")
