"""Makes the inn's textures, hills, trees and flames, with the island's own tools. Every run gives the same pixels."""

import sys
from argparse import ArgumentParser
from pathlib import Path

SAMPLE = Path(__file__).resolve().parent.parent
sys.path.append(str(SAMPLE.parent / "island" / "generator"))


def main() -> None:
    import flames
    import textures
    import trees

    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SAMPLE / "art", help="default: the sample's art")
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, picture in (textures.pictures() | trees.pictures() | flames.pictures()).items():
        picture.save(folder / f"{name}.png")


if __name__ == "__main__":
    main()
