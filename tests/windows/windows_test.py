"""The viewer and Starfall, in real windows."""

import signal

from PIL import Image
from wine_case import LINUX_LAIGE, WineCase, unzip

VIEW = ["--size", "640x480", "--center", "4,4", "--zoom", "1", "--tick", "50"]


class Windows(WineCase):
    def shows_the_scene(self) -> None:
        self.call(LINUX_LAIGE, "render", "村/scene.yaml", *VIEW)
        with Image.open(self.folder / "render.png") as picture:
            wanted = picture.convert("RGB").tobytes()
        self.wait_until(lambda: self.screenshot().crop((0, 0, 640, 480)).tobytes() == wanted)

    def test_the_viewer_draws_reloads_edits_and_keeps_edits_at_ctrl_c(self) -> None:
        self.call(LINUX_LAIGE, "new", "村")
        viewer = self.start(*self.laige, "view", "村\\scene.yaml", *VIEW)
        self.find_window("scene - laige")
        self.call("xdotool", "mousemove", "1399", "999", "key", "F1")
        self.shows_the_scene()
        self.change("村/scene.yaml", "#22304a", "#552211")
        self.shows_the_scene()

        raise_a_cell = ["xdotool", "key", "3", "mousemove", "320", "240", "click", "1"]
        self.call(*raise_a_cell, "key", "ctrl+s")
        self.wait_until((self.folder / "村/scene.edits.yaml").exists)
        self.assertEqual(self.read("村/scene.edits.yaml"), b"- {tilemap: ground, cell: [4, 4], height: 2}\n")
        self.find_window("^scene - laige")
        self.call(*raise_a_cell)
        self.find_window(r"^\*scene - laige")
        viewer.send_signal(signal.SIGINT)
        self.assertEqual(viewer.wait(60), 0)
        self.assertIn("unsaved edits are kept in 村\\", self.read("log").decode())

    def test_starfall_plays_saves_and_loads_from_its_zip(self) -> None:
        game = self.start("wine", unzip("starfall", self.folder) / "starfall.exe", "игра.save")
        self.find_window("0 of 7 stars - Starfall")
        shirt = (0xd3, 0x5a, 0x44)
        self.wait_until(lambda: self.screenshot().getpixel((638, 408)) == shirt)
        (self.folder / "игра.save").write_text("shopping list")
        for key, title in [("F5", r"^Saved.*игра\.save\.old"), ("F9", "^Loaded")]:
            self.call("xdotool", "key", key)
            self.find_window(title)
        self.call("xdotool", "key", "Escape")
        self.assertEqual(game.wait(60), 0)
        self.assertEqual(sorted(file.name for file in self.folder.glob("игра*")), ["игра.save", "игра.save.old"])
