"""Makes the island's art, and the grids of trim that follow from its ground. Every run gives the same pixels."""

from argparse import ArgumentParser
from pathlib import Path

import buildings
import people
import plants
import props
import sky
import terrain
import water
from island_map import IslandMap

SAMPLE = Path(__file__).resolve().parent.parent


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SAMPLE / "art", help="default: the sample's art")
    folder: Path = parser.parse_args().folder
    (folder / "trim").mkdir(parents=True, exist_ok=True)

    island = IslandMap(SAMPLE / "grids")
    pictures = (terrain.pictures() | water.pictures(island) | plants.pictures() | buildings.pictures()
                | props.pictures() | people.pictures() | sky.pictures())
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png")
    for name, text in island.trim_grids().items():
        (folder / "trim" / f"{name}.csv").write_text(text)


if __name__ == "__main__":
    main()
