"""Follows docs/tutorial.md, and compares the shipped game's window with Tiled's own picture of the map."""

import subprocess
import time

import tutorial
from PIL import ImageGrab
from shipping_case import ShippingCase


class Tutorial(ShippingCase):
    def start(self, *command: str) -> "subprocess.Popen[str]":
        process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def test_it_ends_with_a_game(self) -> None:
        first_view = tutorial.follow(self.folder, self.install(), "Linux")
        server = self.start("Xvfb", "-displayfd", "1", "-screen", "0", "640x400x24", "-nolisten", "tcp")
        assert server.stdout
        display = ":" + server.stdout.readline().strip()
        game = self.start("env", "-u", "WAYLAND_DISPLAY", f"DISPLAY={display}", "meadow-linux/meadow")
        for _ in range(600):
            time.sleep(0.1)
            self.assertIsNone(game.poll())
            if first_view.is_shown_by(ImageGrab.grab(xdisplay=display)):
                return
        self.fail("the window never showed the map and the scout")
