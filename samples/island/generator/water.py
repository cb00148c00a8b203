"""The sea bed, and all that moves on the water. Each `frame` runs from 0 to FRAMES - 1 and loops."""

from math import cos, pi
from random import Random

import numpy as np

from drawing import FRAMES, STEP, Canvas, Field, moved, noise, sheet, speckle, tile_canvas
from island_map import Cell, IslandMap
from palette import BLOSSOM, FOAM, GRASS, SAND, SEA, faded
from terrain import EDGES, cliff_shadow, edge_canvas


def swell(frame: int) -> float:
    return round(cos(2 * pi * frame / FRAMES), 6)


def sea_bed(island: IslandMap) -> Canvas:
    """Bands of depth round the coast. The pivot is the world's origin."""
    canvas = Canvas(1272, 720, (636, -44))
    x, y = canvas.ground()

    def distance_to(cells: set[Cell]) -> Field:
        nearest: Field = np.full_like(x, 1e4)
        for column, row in cells:
            nearest = np.minimum(nearest, (x - column - 0.5) ** 2 + (y - row - 0.5) ** 2)
        return np.sqrt(nearest)

    coast = {(i, j) for i, j in island.tiles
             if any(cell not in island.tiles for cell in ((i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)))}
    from_beach = distance_to(coast & island.beach)
    depth = np.minimum(distance_to(coast) * 1.55 + 0.8, from_beach * 1.6 - 2.0)
    depth += (noise(x / 2.2, y / 2.2, 3) - 0.5) * np.clip(depth, 0, 3) * 0.7
    weed = (noise(x * 0.9, y * 0.9, 21) * 0.7 + noise(x * 3.5, y * 3.5, 22) * 0.3 > 0.66) & (depth > 1.5) & (depth < 6)
    level = 8 - depth - weed * 0.9
    margin = np.minimum((636 - abs(canvas.x)) / 22, (360 - abs(canvas.y - 404)) / 12)
    level = np.minimum(level, margin - 0.4) + (noise(canvas.x / 11, canvas.y / 1.6, 4) - 0.5) * 0.75
    # The deep bands are translucent, so that the reflected sky fades in.
    canvas.shade(level > 0.5, (*(faded(SEA[4], alpha) for alpha in (0, 44, 104, 180)), *SEA[4:]), level)
    # Sand runs on under the beach, where its straight edge meets the shore's stepped one.
    canvas.fill(from_beach < 0.78, SAND[4])
    return canvas


def shallows() -> Canvas:
    """Fades out at the middles of the next cells: a patch of these is evenly opaque, with a soft edge."""
    canvas = Canvas(128, 64, (64, 32))
    x, y = canvas.ground()
    share = np.maximum(1 - abs(x), 0) * np.maximum(1 - abs(y), 0)
    canvas.fill(share > 0, SEA[6])
    canvas.pixels[..., 3] = np.round(255 * (1 - 0.36**share))
    return canvas


def wake(frame: int) -> Canvas:
    """Rings round a wader, open at the back where the body is."""
    canvas = Canvas(40, 24, (20, 12))
    clear_of_body = (canvas.y > 0) | (abs(canvas.x) > 7)
    for radius, alpha in ((8, 230), (10 + frame * 2.5, 190 - frame * 45)):
        ring = canvas.ellipse(0, 0, radius, radius / 2) & ~canvas.ellipse(0, 0, radius - 1.6, radius / 2 - 1)
        canvas.fill(ring & clear_of_body, faded(FOAM, alpha))
    return canvas


def shore(corners: int, frame: int) -> Canvas:
    """Sand running into surf. Bits 0 to 3 of `corners` mark those with sand, clockwise from the top."""
    canvas = tile_canvas()
    x, y = (axis + 0.5 for axis in canvas.ground())
    weights = ((1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y)
    land: Field = np.zeros_like(x)
    for bit, weight in enumerate(weights):
        land += weight * (corners >> bit & 1)
    land += (noise(x * 3, y * 3, 6, 3) - 0.5) * 0.7 * land * (1 - land)
    froth = noise(x * 8, y * 8, 7 + frame, 8)
    tide, inside = 0.5 - 0.05 * swell(frame), canvas.diamond()
    canvas.fill(inside & (land > 0.25), faded(SEA[8], 170))
    canvas.fill(inside & (abs(land - 0.17 - 0.04 * swell(frame + 1)) < 0.025) & (froth > 0.35), faded(FOAM, 190))
    canvas.shade(inside & (land > tide), SAND, 2.0 + (land > 0.66) + (land > 0.8))
    canvas.fill(inside & (land > tide - 0.05 - froth * 0.12) & (land <= tide), FOAM)
    return canvas


def wash(edges: str, frame: int) -> Canvas:
    """Foam and shadow at the foot of a cliff that stands in the sea."""
    canvas = cliff_shadow(edges)
    x, y = (axis + 0.5 for axis in canvas.ground())
    out = np.minimum(x if "x" in edges else x + 9, y if "y" in edges else y + 9)
    froth = noise(x * 6, y * 6, 11 + frame, 6)
    canvas.fill(canvas.diamond() & (abs(out - 0.27 - froth * 0.08 + 0.04 * swell(frame)) < 0.02) & (froth > 0.4),
                faded(FOAM, 150))
    canvas.fill(canvas.diamond() & (out < 0.07 + froth * 0.14), faded(SEA[8], 220))
    canvas.fill(canvas.diamond() & (out < 0.01 + froth * 0.13), FOAM)
    return canvas


def spray(frame: int) -> Canvas:
    """Where the waterfall lands."""
    canvas, random = tile_canvas(), Random(frame)
    x, y = (axis + 0.5 for axis in canvas.ground())
    froth = noise(x * 7 - frame * 1.75, y * 7, 2, 7)
    canvas.fill(canvas.diamond() & (froth > x * 0.9 - 0.15), SEA[8])
    canvas.fill(canvas.diamond() & (froth > x * 1.2 - 0.2), FOAM)
    for _ in range(8):
        canvas.dot(random.randint(-16, 16), random.randint(-6, 6), FOAM)
    return canvas


def brink(frame: int) -> Canvas:
    """White water where the river tips over its +x wall."""
    canvas = edge_canvas()
    below = canvas.y - (16 - canvas.x / 2)
    strand = speckle(canvas.x / 2, canvas.x * 0, frame)
    wall = (canvas.x > 0) & (canvas.x < 32)
    canvas.fill(wall & (below > -3) & (below < 6 + strand * 12), faded(SEA[8], 170))
    canvas.fill(wall & (below > -1 - strand * 1.5) & (below < 1 + strand**2 * 9), FOAM)
    return canvas


def mist(frame: int) -> Canvas:
    """Billows along the foot of a waterfall two cells wide."""
    canvas, random = Canvas(96, 72, (48, 44)), Random(3)
    for puff in range(13):
        x = 29 - puff * 4.8
        y, radius = -x / 2 - random.uniform(0, 5), random.uniform(4, 7) + swell(frame + puff)
        canvas.fill(canvas.ellipse(x, y - 4, radius + 3, radius + 4) & (canvas.pixels[..., 3] == 0), faded(FOAM, 80))
        canvas.fill(canvas.ellipse(x, y + 1, radius, radius * 0.8), SEA[8])
        canvas.fill(canvas.ellipse(x - 0.5, y - 0.5, radius - 0.5, radius * 0.7), FOAM)
    return canvas


def lilies() -> Canvas:
    canvas = tile_canvas()
    for x, y, radius in ((-11, 1, 5), (3, -4, 4), (8, 4, 5.5)):
        pad = canvas.ellipse(x, y, radius, radius / 2) & ~canvas.line([(x, y), (x + 4, y + 2)])
        canvas.fill(moved(pad, 0, 1), SEA[3])
        canvas.fill(pad, GRASS[6])
    canvas.fill(canvas.ellipse(6.5, 1.5, 2.4, 1.8), BLOSSOM[4])
    canvas.dot(6, 1, BLOSSOM[2])
    return canvas


def ripples(seed: int, frame: int) -> Canvas:
    """A top that is clear but for a few wavelets, which grow and fade in turn."""
    canvas, random = Canvas(64, 64), Random(seed)
    # The screen's pixels, as the top will lie once it is on a cell.
    across, down = np.floor((canvas.x - canvas.y) / 2), np.floor((canvas.x + canvas.y) / 4)
    for wavelet in range(2):
        x, y = random.randint(-10, 10), 9 + wavelet * 9 + random.randint(0, 4)
        length, alpha = ((3, 70), (6, 120), (8, 80), (4, 40))[(frame + wavelet * 2 + seed) % FRAMES]
        canvas.fill((abs(across - x) < length) & (down == y + (abs(across - x) < 3)), faded(SEA[8], alpha))
    return canvas


def river(frame: int) -> Canvas:
    """Flows towards +x."""
    canvas = Canvas(32, 32)
    streak = noise((canvas.x - frame * 8) / 8, canvas.y / 2, 9, 4) * 0.6 + noise(
        (canvas.x - frame * 8) / 16, canvas.y / 5, 3, 2) * 0.4
    canvas.shade(streak >= 0, SEA, 5.0 + (streak > 0.36) + (streak > 0.62) + (streak > 0.72))
    return canvas


def waterfall(frame: int) -> Canvas:
    canvas = Canvas(32, STEP)
    strand = speckle(canvas.x / 2, canvas.x * 0, 4)
    fall = (canvas.y - frame * STEP / FRAMES + speckle(canvas.x, canvas.x * 0, 8) * STEP) % STEP
    canvas.shade(strand >= 0, (*SEA, FOAM), 5.4 + strand * 2.6 + (fall < 6) * 1.2)
    return canvas


def pictures(island: IslandMap) -> dict[str, Canvas]:
    frames = range(FRAMES)
    return {
        "sea_bed": sea_bed(island),
        "shore": sheet([[shore(corners, frame) for frame in frames] for corners in range(1, 16)]),
        "wash": sheet([[wash(edges, frame) for frame in frames] for edges in EDGES]),
        "spray": sheet([[spray(frame) for frame in frames]]),
        "brink": sheet([[brink(frame) for frame in frames]]),
        "mist": sheet([[mist(frame) for frame in frames]]),
        "lilies": lilies(),
        "ripples": sheet([[ripples(seed, frame) for frame in frames] for seed in range(3)]),
        "river": sheet([[river(frame) for frame in frames]]),
        "waterfall": sheet([[waterfall(frame) for frame in frames]]),
        "shallows": shallows(),
        "wake": sheet([[wake(frame) for frame in frames]]),
    }
