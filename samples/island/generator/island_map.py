"""Reads the island's grids, and works out the trim that follows from them: shores, edges, shadows and ripples."""

from collections.abc import Callable
from math import hypot
from pathlib import Path
from random import Random

EMPTY = "."
SEA = (EMPTY, "~")
RIVER = "rv"
Cell = tuple[int, int]


def read_grid(path: Path) -> list[list[str]]:
    return [[entry.strip() for entry in line.split(",")] for line in path.read_text().splitlines()]


class IslandMap:
    def __init__(self, folder: Path) -> None:
        tiles, heights = read_grid(folder / "ground.csv"), read_grid(folder / "heights.csv")
        self.columns, self.rows = len(tiles[0]), len(tiles)
        self.tiles = {(x, y): tile for y, row in enumerate(tiles) for x, tile in enumerate(row) if tile not in SEA}
        self.heights = {(x, y): int(heights[y][x]) for x, y in self.tiles}
        # A tile's first letter says what it is: s for sand, g and h for low and high grass.
        self.beach: set[Cell] = {cell for cell, tile in self.tiles.items() if tile.startswith("s")}
        self.turf: set[Cell] = {cell for cell, tile in self.tiles.items() if tile[0] in "gh"}

    def trim_grids(self) -> dict[str, str]:
        """The text of each derived grid, by name."""
        random = Random(5)
        rules: dict[str, Callable[[int, int], str]] = {
            "shore": self._shore,
            "ripples": lambda x, y: random.choice(("w1", "w2", "w3", "")) if self._is_coastal_water(x, y) else "",
            "shadows": self._shadow,
            "rims": lambda x, y: self._edge("rim", x, y, -1),
            "lips": lambda x, y: self._lip(x, y, overgrown=random.random() < 0.4),
        }
        return {name: self._tabulate(rule) for name, rule in rules.items()}

    def _tabulate(self, rule: Callable[[int, int], str]) -> str:
        rows = [[rule(x, y) or EMPTY for x in range(self.columns)] for y in range(self.rows)]
        width = max(len(entry) for row in rows for entry in row)
        return "".join(",".join(entry.rjust(width) for entry in row) + "\n" for row in rows)

    def _drops(self, x: int, y: int, direction: int) -> dict[str, int]:
        """How far the ground falls to the next cell along each axis."""
        here = self.heights.get((x, y), 0)
        neighbours = {"x": (x + direction, y), "y": (x, y + direction)}
        return {axis: here - self.heights.get(cell, 0) for axis, cell in neighbours.items()}

    def _edge(self, piece: str, x: int, y: int, direction: int) -> str:
        axes = "".join(axis for axis, drop in self._drops(x, y, direction).items() if drop > 0)
        return f"{piece}_{axes}" if axes and (x, y) in self.turf else ""

    def _lip(self, x: int, y: int, overgrown: bool) -> str:
        if self.tiles.get((x, y)) == RIVER and (x + 1, y) not in self.tiles:
            return "brink"
        has_room_for_vines = 1 not in self._drops(x, y, 1).values()
        return self._edge("vine" if overgrown and has_room_for_vines else "lip", x, y, 1)

    def _shadow(self, x: int, y: int) -> str:
        if self.tiles.get((x - 1, y)) == RIVER and (x, y) not in self.tiles:
            return "spray"
        axes = "".join(axis for axis, drop in self._drops(x, y, -1).items() if drop < 0)
        piece = "shade" if (x, y) in self.tiles or self._shore(x, y) else "wash"
        return f"{piece}_{axes}" if axes else ""

    def _shore(self, x: int, y: int) -> str:
        corners = ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1))
        sandy = sum(1 << bit for bit, (corner_x, corner_y) in enumerate(corners)
                    if any((corner_x - left, corner_y - up) in self.beach for left in (0, 1) for up in (0, 1)))
        return f"b{sandy}" if sandy and (x, y) not in self.tiles else ""

    def _is_coastal_water(self, x: int, y: int) -> bool:
        in_view = abs(x - y) <= 18 and x + y <= 45
        return in_view and not self._shore(x, y) and 0 < min(hypot(x - i, y - j) for i, j in self.tiles) < 4
