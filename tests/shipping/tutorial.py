"""Follows docs/tutorial.md for the tests of each platform, and knows from Tiled what its game must show."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy
from numpy.typing import ArrayLike
from PIL import Image

REPOSITORY = Path(__file__).resolve().parents[2]
# A fenced block, with the name of its file if the line before gives one.
LISTING = re.compile(r"(?:^`(\S+)`:\n\n)?^```(\S+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SHIPPING_HEADING = re.compile(r"^## \d+\. .*hip it for (.*)\n", re.MULTILINE)


def tools_only_prefix(prefix: Path, laige: Path) -> Path:
    """What a build for another platform needs of an install, when nothing but the program has been built."""
    (prefix / "bin").mkdir(parents=True)
    shutil.copy(laige, prefix / "bin")
    shutil.copytree(REPOSITORY / "samples/island/art", prefix / "share/laige/samples/island/art")
    return prefix


def follow(folder: Path, prefix: Path, platform: str, sdk: Path | None = None) -> "FirstView":
    """Does the steps for all platforms and then that one's, in one shell. Leaves only the game in `folder`."""
    common, *endings = SHIPPING_HEADING.split((REPOSITORY / "docs/tutorial.md").read_text(encoding="utf-8"))
    work = folder / "work"
    work.mkdir()
    if sdk:
        shutil.copy(sdk, work)
    script = 'PATH="$0/bin:$PATH"\n'
    for name, language, listing in LISTING.findall(common + endings[endings.index(platform) + 1]):
        if name:
            (work / name).write_text(listing, encoding="utf-8")
        elif language == "sh":
            script += listing
        else:
            assert language == "console", "only what needs laige's checkout, root or a person is left out"
    subprocess.run(["bash", "-ec", script, prefix], cwd=work, check=True)
    (archive,) = work.glob("meadow-*.zip")
    subprocess.run(["cmake", "-E", "tar", "xf", archive], cwd=folder, check=True)
    view = FirstView(work)
    shutil.rmtree(work)
    shutil.rmtree(prefix)
    return view


class FirstView:
    """The game's window of 640 x 400 at the start, from Tiled's own picture of the map."""

    def __init__(self, work: Path) -> None:
        subprocess.run(["env", "QT_QPA_PLATFORM=offscreen", "tmxrasterizer", "--hide-layer", "places", "meadow.tmx",
                        "tiled.png"], cwd=work, check=True)
        # In Tiled's picture the map's top corner is at (256, 16), and so the start is at (256, 160).
        with Image.open(work / "tiled.png") as tiled:
            around_start = tiled.convert("RGBA").crop((96, 60, 416, 260))
        self.want = numpy.array(around_start, dtype=int).repeat(2, axis=0).repeat(2, axis=1)

    def is_shown_by(self, picture: ArrayLike) -> bool:
        """In its top-left corner. The map must be exact but for where the scout stands, and the scout must be there."""
        got = numpy.array(picture, dtype=int)[:400, :640]
        differs = (self.want[..., 3] == 255) & (abs(got - self.want[..., :3]).max(axis=2) > 3)
        by_scout = int(differs[132:212, 296:344].sum())
        return by_scout > 500 and by_scout == int(differs.sum())
