"""The island's shores, cliff edges and shadows, as sets for joining tiles. A row of a sheet is one whole set."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from drawing import FRAMES, Canvas, sheet, tile_canvas
from terrain import cliff_shadow, edge_canvas, grass, lip, rim
from water import brink, ripples, shore, wash


def edge_set(draw: Callable[[str, str], Canvas]) -> list[Canvas]:
    """`draw` is given the axes on which a cell is not joined: first behind it, and then in front."""
    def open_axes(piece: int, x_bit: int, y_bit: int) -> str:
        return "x" * (not piece & x_bit) + "y" * (not piece & y_bit)

    return [draw(open_axes(piece, 8, 1), open_axes(piece, 2, 4)) for piece in range(16)]


def turf(level: int, variant: int) -> list[Canvas]:
    """Grass with a rim behind and a lip in front. The first variant has vines."""
    def draw(behind: str, in_front: str) -> Canvas:
        canvas = edge_canvas()
        picture = Image.fromarray(canvas.pixels)
        seed = level * 10 + variant
        for part in (grass(level, seed), rim(behind), lip(in_front, seed, vines=variant == 0)):
            corner = canvas.pivot[0] - part.pivot[0], canvas.pivot[1] - part.pivot[1]
            picture.alpha_composite(Image.fromarray(part.pixels), corner)
        canvas.pixels = np.array(picture)
        return canvas

    return edge_set(draw)


def laid_flat(top: Canvas) -> Canvas:
    canvas = tile_canvas()
    x, y = (((axis[canvas.diamond()] + 0.5) * top.width).astype(int) for axis in canvas.ground())
    canvas.pixels[canvas.diamond()] = top.pixels[y, x]
    return canvas


def sea(frame: int) -> list[Canvas]:
    """A set of corners, and then three variants of the open sea. A corner that is not joined is sand."""
    def sandy_corners(piece: int) -> int:
        return ~(piece << 1 | piece >> 3) & 15  # A set counts from the right corner, and `shore` from the top.

    return ([shore(sandy_corners(piece), frame) for piece in range(16)]
            + [laid_flat(ripples(seed, frame)) for seed in range(3)])


def pictures() -> dict[str, Canvas]:
    frames = range(FRAMES)
    return {
        "turf": sheet([turf(level, variant) for level in (4, 3) for variant in range(4)]),
        "sea": sheet([sea(frame) for frame in frames]),
        "shade": sheet([edge_set(lambda behind, _: cliff_shadow(behind))]),
        "wash": sheet([edge_set(lambda behind, _: wash(behind, frame)) for frame in frames]),
        "brink": sheet([edge_set(lambda _, in_front: brink(frame) if "x" in in_front else edge_canvas())
                        for frame in frames]),
    }
