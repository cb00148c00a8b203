"""What the tests of the Windows programs share. They use the programs in the zips."""

import os
import subprocess
import tempfile
import time
import unittest
import zipfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageGrab

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["LAIGE_BUILD_DIR"])
LINUX_LAIGE = os.environ["LAIGE_HOST_PROGRAM"]
PREFIX = Path(os.environ["WINEPREFIX"])

Word = str | Path


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def unzip(name: str, folder: Path) -> Path:
    (archive,) = (BUILD / "packages").glob(f"{name}-*.zip")
    with zipfile.ZipFile(archive) as contents:
        contents.extractall(folder)
    return folder / archive.stem


class WineCase(unittest.TestCase):
    sdk: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.sdk = unzip("laige", Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="laige SDK ü "))))

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="laige 村 ")))
        self.laige: list[Word] = ["wine", self.sdk / "bin/laige.exe"]

    def call(self, *command: Word, status: int = 0) -> str:
        """Gives all that it printed, with the line ends as they were."""
        done = subprocess.run(command, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, timeout=600)
        self.assertEqual(done.returncode, status, done.stdout.decode())
        return done.stdout.decode()

    def start(self, *command: Word) -> "subprocess.Popen[bytes]":
        """Its output goes to the file `log`."""
        with open(self.folder / "log", "wb") as log:
            process = subprocess.Popen(command, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def change(self, name: str, old: str, new: str) -> None:
        text = self.read(name).decode()
        self.assertIn(old, text)
        (self.folder / name).write_text(text.replace(old, new, 1))

    def assert_baked_as_on_linux(self, pack: str, *scenes: Word) -> None:
        self.call(LINUX_LAIGE, "bake", *scenes, "-o", "linux.bin")
        self.assertTrue(self.read(pack) == self.read("linux.bin"), f"{pack} differs from Linux's")

    def wait_until(self, condition: Callable[[], object]) -> None:
        """The deadline is only there so that a failing test ends."""
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.1)

    def find_window(self, title: str) -> str:
        """Also moves it to the screen's corner, and gives it the keys."""
        window = self.call("xdotool", "search", "--sync", "--onlyvisible", "--name", title).split()[0]
        self.call("xdotool", "windowmove", "--sync", window, "0", "0", "windowfocus", "--sync", window)
        return window

    def screenshot(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).convert("RGB")
