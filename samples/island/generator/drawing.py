"""A pixel canvas, seeded noise, and the projection that the scene uses."""

from collections.abc import Sequence
from pathlib import Path
from typing import Union

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from palette import INK, SHADOW, Colour, Ramp

Field = NDArray[np.float64]
Mask = NDArray[np.bool_]
Point = tuple[float, float]
Vector = tuple[float, float, float]  # x and y in cells, z in pixels

TILE_WIDTH = 64
TILE_HEIGHT = 32
STEP = 16
FRAMES = 4


def speckle(x: Field, y: Field, seed: int) -> Field:
    """An unrelated value in [0, 1) for each unit square."""
    bits = (np.floor(x).astype(np.int64) * 374761 + np.floor(y).astype(np.int64) * 668265 + seed * 982451) & 0x7FFFFFFF
    for shift in (13, 15):
        bits = ((bits ^ (bits >> shift)) * 1274126177) & 0x7FFFFFFF
    return np.asarray((bits >> 8) / 2.0**23)


def noise(x: Field, y: Field, seed: int, period: int = 4096) -> Field:
    """Smooth values in [0, 1), with features a unit across, that repeat after `period` units."""
    def blend(low: Field, high: Field, place: Field) -> Field:
        part = place % 1
        return np.asarray(low + (high - low) * part * part * (3 - 2 * part))

    def along_x(row: Field) -> Field:
        return blend(speckle(x % period, row % period, seed), speckle((x + 1) % period, row % period, seed), x)

    return blend(along_x(y), along_x(y + 1), y)


def project(point: Vector) -> Point:
    x, y, z = point
    return (x - y) * TILE_WIDTH / 2, (x + y) * TILE_HEIGHT / 2 - z


class Canvas:
    """RGBA pixels. All coordinates are measured from the pivot; `x` and `y` hold those of each pixel's centre."""

    def __init__(self, width: int, height: int, pivot: tuple[int, int] = (0, 0)) -> None:
        self.width, self.height, self.pivot = width, height, pivot
        self.pixels: NDArray[np.uint8] = np.zeros((height, width, 4), np.uint8)
        rows, columns = np.indices((height, width))
        self.x: Field = columns + 0.5 - pivot[0]
        self.y: Field = rows + 0.5 - pivot[1]

    def ground(self, z: float = 0) -> tuple[Field, Field]:
        """The world x and y of each pixel, on the plane `z` pixels above the pivot."""
        across, down = self.x / TILE_WIDTH, (self.y + z) / TILE_HEIGHT
        return down + across, down - across

    def diamond(self) -> Mask:
        x, y = self.ground()
        return (abs(x) < 0.5) & (abs(y) < 0.5)

    def opaque(self) -> Mask:
        return np.asarray(self.pixels[..., 3] == 255)

    def ellipse(self, x: float, y: float, radius_x: float, radius_y: float) -> Mask:
        return ((self.x - x) / radius_x) ** 2 + ((self.y - y) / radius_y) ** 2 < 1

    def rectangle(self, left: float, top: float, width: float, height: float) -> Mask:
        return (self.x > left) & (self.x < left + width) & (self.y > top) & (self.y < top + height)

    def polygon(self, points: Sequence[Point]) -> Mask:
        stencil = Image.new("1", (self.width, self.height))
        ImageDraw.Draw(stencil).polygon(self._pixels_at(points), fill=1)
        return np.array(stencil, dtype=bool)

    def line(self, points: Sequence[Point], width: int = 1) -> Mask:
        stencil = Image.new("1", (self.width, self.height))
        ImageDraw.Draw(stencil).line(self._pixels_at(points), fill=1, width=width)
        return np.array(stencil, dtype=bool)

    def face(self, corner: Vector, along: Vector, up: Vector) -> tuple[Mask, Field, Field]:
        """A parallelogram in the world, and how far each pixel is along its two edges, from 0 to 1."""
        (left, top), (along_x, along_y), (up_x, up_y) = project(corner), project(along), project(up)
        area = along_x * up_y - along_y * up_x
        s = ((self.x - left) * up_y - (self.y - top) * up_x) / area
        t = ((self.y - top) * along_x - (self.x - left) * along_y) / area
        return (s >= 0) & (s < 1) & (t >= 0) & (t < 1), s, t

    def box(self, corner: Vector, size: Vector, colours: Ramp, level: int = 4) -> None:
        """A block whose top has `level`, lit from the upper left."""
        (x, y, z), (length, depth, height) = corner, size
        self.fill(self.face((x, y + depth, z), (length, 0, 0), (0, 0, height))[0], colours[level - 1])
        self.fill(self.face((x + length, y, z), (0, depth, 0), (0, 0, height))[0], colours[max(level - 3, 1)])
        self.fill(self.face((x, y, z + height), (length, 0, 0), (0, depth, 0))[0], colours[level])

    def fill(self, mask: Mask, colour: Colour) -> None:
        self.pixels[mask] = colour

    def dot(self, x: float, y: float, colour: Colour) -> None:
        (column, row), = self._pixels_at([(x, y)])
        if 0 <= column < self.width and 0 <= row < self.height:
            self.pixels[row, column] = colour

    def shade(self, mask: Mask, colours: Ramp, level: Union[Field, NDArray[np.int64]]) -> None:
        """Gives each pixel of the mask the ramp's colour nearest to its level."""
        index = np.clip(np.floor(level + 0.5), 0, len(colours) - 1).astype(int)
        self.pixels[mask] = np.array(colours, np.uint8)[index[mask]]

    def outline(self, colour: Colour = INK) -> None:
        body = self.opaque()
        self.fill((moved(body, 1, 0) | moved(body, -1, 0) | moved(body, 0, 1) | moved(body, 0, -1)) & ~body, colour)

    def contact_shadow(self, radius: float, offset: float = 2) -> None:
        """Adds a soft shadow behind what is drawn."""
        empty = self.pixels[..., 3] == 0
        for scale, alpha in ((1.0, 44), (0.78, 84)):
            self.fill(empty & self.ellipse(offset, 0, radius * scale, radius * scale / 2), (*SHADOW[:3], alpha))

    def mirror(self) -> None:
        self.pixels = self.pixels[:, ::-1].copy()

    def save(self, path: Path) -> None:
        Image.fromarray(self.pixels).save(path, optimize=True)

    def _pixels_at(self, points: Sequence[Point]) -> list[tuple[int, int]]:
        # The nudge keeps a last-bit difference between maths libraries from changing the pixel.
        return [(int((x + 1e-6) // 1) + self.pivot[0], int((y + 1e-6) // 1) + self.pivot[1]) for x, y in points]


def moved(mask: Mask, right: int, down: int) -> Mask:
    margin = max(abs(right), abs(down))
    height, width = mask.shape
    return np.pad(mask, margin)[margin - down:margin - down + height, margin - right:margin - right + width]


def tile_canvas() -> Canvas:
    return Canvas(TILE_WIDTH, TILE_HEIGHT, (TILE_WIDTH // 2, TILE_HEIGHT // 2))


def sheet(rows: Sequence[Sequence[Canvas]]) -> Canvas:
    """Joins pictures of one size, with no spacing."""
    pixels = np.vstack([np.hstack([picture.pixels for picture in row]) for row in rows])
    joined = Canvas(pixels.shape[1], pixels.shape[0])
    joined.pixels = pixels
    return joined
