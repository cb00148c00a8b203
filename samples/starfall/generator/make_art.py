"""Makes the art that Starfall adds to the island's, with the island's own tools. Every run gives the same pixels."""

import sys
from argparse import ArgumentParser
from pathlib import Path

SAMPLE = Path(__file__).resolve().parent.parent
sys.path.append(str(SAMPLE.parent / "island" / "generator"))


def main() -> None:
    import joining
    import lettering
    import masks
    import pieces
    from island_map import IslandMap
    from water import sea_bed

    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SAMPLE / "art", help="default: the sample's art")
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)

    pictures = (pieces.pictures() | joining.pictures() | masks.pictures()
                | {"font": lettering.page(), "sea_bed": sea_bed(IslandMap(SAMPLE / "grids"))})
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png")
    (folder / "font.fnt").write_text(lettering.bmfont("font.png"))


if __name__ == "__main__":
    main()
