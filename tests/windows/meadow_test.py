"""The tutorial's game, zipped for Windows as its text says."""

from pathlib import Path

import tutorial
from wine_case import BUILD, LINUX_LAIGE, WineCase


class Meadow(WineCase):
    def test_the_tutorial_ends_with_a_game_for_windows(self) -> None:
        prefix = tutorial.tools_only_prefix(self.folder / "prefix", Path(LINUX_LAIGE))
        first_view = tutorial.follow(self.folder, prefix, "Windows", next(BUILD.glob("packages/laige-*.zip")))
        self.start("wine", "meadow-windows/meadow.exe")
        self.find_window("Meadow")
        self.wait_until(lambda: first_view.is_shown_by(self.screenshot()))
