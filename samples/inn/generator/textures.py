"""Flat textures, from which the baker draws every wall, roof and hill. A side is a tile wide and a step high."""

import numpy as np

from drawing import STEP, Canvas, noise, speckle
from palette import AMBER, BLOSSOM, BLUE, GRASS, LEAF, LINEN, RED, ROCK, STONE, WOOD, Ramp, faded
from people import stamp

CELLS = 22
HIGHEST = 8
NAME = """
XXXX..XX..XX..XX..XX
.XX...XXX.XX..XXX.XX
.XX...XXX.XX..XXX.XX
.XX...XXXXXX..XXXXXX
.XX...XX.XXX..XX.XXX
.XX...XX.XXX..XX.XXX
XXXX..XX..XX..XX..XX
"""


def mottled(colours: Ramp, level: float, seed: int, height: int = 32) -> Canvas:
    canvas = Canvas(32, height)
    patches = noise(canvas.x / 8, canvas.y / 8, seed, 4) * 0.7 + speckle(canvas.x, canvas.y, seed) * 0.3
    canvas.shade(patches >= 0, colours, level + (patches > 0.68) - (patches < 0.2))
    return canvas


def courses(colours: Ramp, level: float, length: int, height: int, rows: int = STEP) -> Canvas:
    """Stones or roof tiles, each row half a piece along from the last."""
    canvas = Canvas(32, rows)
    along = canvas.x + np.floor(canvas.y / height) * length / 2
    joint = (canvas.y % height < 1) | (along % length < 1)
    worn = speckle(along % 32 / length, canvas.y / height, 3) > 0.7
    canvas.shade(along >= 0, colours, level - joint - 1.0 * (worn & ~joint) * (speckle(canvas.x, canvas.y, 1) > 0.4))
    return canvas


def shingles() -> Canvas:
    canvas = Canvas(32, 32)
    along = (canvas.x + np.floor(canvas.y / 8) * 4) % 32
    joint = (canvas.y % 8 > 7) | (along % 8 < 1)
    canvas.shade(along >= 0, RED, 3.0 - joint - (speckle(along / 8, canvas.y / 8, 5) > 0.7) * (canvas.y % 8 > 5))
    return canvas


def timber_frame(level: float) -> Canvas:
    canvas = mottled(LINEN, level, 5, STEP)
    canvas.shade(canvas.x % 16 < 3, WOOD, level - 2 - 1.0 * (canvas.x % 16 > 2))
    return canvas


def panes() -> Canvas:
    """Leaded glass, with a fire behind it."""
    canvas = Canvas(32, STEP)
    canvas.shade(canvas.x >= 0, AMBER, 4.2 + speckle(canvas.x / 8, canvas.y / 8, 2) * 0.9)
    canvas.fill((canvas.x % 8 < 1) | (canvas.y % 8 < 1), AMBER[2])
    return canvas


def signboard() -> Canvas:
    canvas = Canvas(32, STEP)
    canvas.fill(canvas.x >= 0, WOOD[3])
    canvas.fill(canvas.rectangle(2, 2, 28, 12), BLUE[1])
    stamp(canvas, NAME, 6, 4, {"X": AMBER[5]})
    return canvas


def blooms() -> Canvas:
    canvas = mottled(LEAF, 3, 7)
    petals = speckle(canvas.x / 2, canvas.y / 2, 4)
    canvas.shade(petals > 0.6, BLOSSOM, petals * 6 - 1.5)
    return canvas


def stars() -> Canvas:
    canvas = Canvas(256, 256)
    chance = speckle(canvas.x, canvas.y, 11)
    canvas.shade(chance > 0.996, tuple(faded(LINEN[5], alpha) for alpha in (40, 70, 120, 220)), (chance - 0.996) * 800)
    return canvas


def hills() -> Canvas:
    """A grey pixel for each corner. The middle is level, for the inn and its yard."""
    canvas = Canvas(CELLS + 1, CELLS + 1)
    x, y = canvas.x - 0.5, canvas.y - 0.5
    rolling = 2.0 + sum(rise * np.exp(-((x - at_x) ** 2 + (y - at_y) ** 2) / spread)
                        for at_x, at_y, rise, spread in ((2, 2, 5.6, 30), (19, 2, 4, 18), (0, 17, 2, 14),
                                                         (19, 17, -2.6, 9)))
    beyond = np.maximum(np.maximum(abs(x - 10.5) - 4.5, abs(y - 10.5) - 5.5), 0)
    grey = np.round(np.clip(np.round(np.clip(rolling, 2 - beyond, 2 + beyond)), 0, HIGHEST) * 255 / HIGHEST)
    canvas.pixels[..., :3] = grey[..., None]
    canvas.pixels[..., 3] = 255
    return canvas


def pictures() -> dict[str, Canvas]:
    art = {"turf": mottled(GRASS, 4, 1), "shingles": shingles(),
           "blanket": mottled(BLUE, 3, 6), "flags": courses(ROCK, 4, 16, 16, 32), "hills": hills(),
           "panes": panes(), "signboard": signboard(), "blooms": blooms(), "stars": stars(),
           "cobbles": courses(STONE, 4, 8, 8, 32)}
    for light, less in (("lit", 0), ("dim", 1)):
        art |= {f"earth_{light}": mottled(ROCK, 4 - 2 * less, 3, STEP),
                f"stone_{light}": courses(STONE, 4 - less, 16, 8),
                f"plaster_{light}": timber_frame(4 - less), f"wood_{light}": courses(WOOD, 3 - less, 32, 4)}
    return art
