"""Ground tiles, cliff walls, and the overlays that dress them."""

from random import Random

import numpy as np

from drawing import STEP, Canvas, Field, moved, noise, project, sheet, speckle, tile_canvas
from palette import AMBER, BLOSSOM, BLUE, GRASS, LEAF, LINEN, ROCK, SAND, SHADOW, STONE, WOOD, Ramp, faded

# Which of a cell's two axes an edge piece serves, in the order of their sheets.
EDGES = ("x", "y", "xy")
# The sides that each piece of path joins: n is -y, e is +x, s is +y and w is -x.
PATHS = ("ns", "ew", "ne", "nw", "se", "sw", "nsw", "sew")


def tuft(canvas: Canvas, x: int, y: int, level: int) -> None:
    for right, down, change in ((-2, -1, -1), (-1, 0, -1), (0, 0, -1), (1, 0, -1), (2, -1, -1), (0, -1, 1), (0, -2, 1)):
        canvas.dot(x + right, y + down, GRASS[level + change])


def grass(level: int, seed: int) -> Canvas:
    canvas, random = tile_canvas(), Random(seed)
    x, y = canvas.ground()
    inward = np.minimum(0.5 - np.maximum(abs(x), abs(y)), 0.2) / 0.2
    # Variants share their mottling at the edges, so that any two join.
    mottle = noise(x * 3, y * 3, 1, 3) * 0.6 * (1 - inward) + noise(x * 2.6, y * 2.6, seed) * inward
    ragged = speckle(canvas.x, canvas.y / 2, seed) * 0.3
    canvas.shade(canvas.diamond(), GRASS, level + (mottle + ragged > 0.86) * 1.0)
    for _ in range(seed % 3 + 1):
        tuft(canvas, random.randint(-15, 15), random.randint(-5, 7), level)
    return canvas


def sand(seed: int) -> Canvas:
    canvas = Canvas(32, 32)
    grain = speckle(canvas.x, canvas.y, seed)
    canvas.shade(grain >= 0, SAND, 4.0 - (grain < 0.035) + (grain > 0.98))
    return canvas


def cliff(seed: int, level: float) -> Canvas:
    """Upright slabs. They run on from step to step, which hides the repeat."""
    canvas, random = Canvas(32, STEP), Random(seed)
    widths = random.choice(((11, 7, 14), (8, 15, 9), (13, 10, 9), (6, 10, 7, 9), (18, 14)))
    left = 0
    for slab, width in enumerate(widths):
        wander = np.round((noise(canvas.y / 4, canvas.y * 0 + slab, seed, 4) - 0.5) * 3) * (slab > 0)
        across = canvas.x - left - wander
        tone = level + random.choice((-0.7, 0, 0, 0.3)) + (noise(canvas.x / 4, canvas.y / 8, seed, 2) - 0.5) * 0.5
        tone = tone + (across < 3) * 0.9 - (across > width - 3) * 0.7
        if random.random() < 0.45:
            below_crack = (canvas.y + across * random.choice((-0.4, 0.25)) + random.randrange(STEP)) % STEP
            tone = tone - (below_crack < 1) * 1.2 + ((below_crack >= 1) & (below_crack < 2.5)) * 0.9
        tone = tone - (speckle(canvas.x, canvas.y / 2, seed) < 0.04)
        canvas.shade(across > 0, ROCK, np.where(across < 1, level - 1.4, tone))
        left += width
    return canvas


def edge_canvas() -> Canvas:
    return Canvas(72, 72, (36, 24))


def rim(edges: str) -> Canvas:
    """The sunlit brink of a cell whose ground falls away behind it, drawn against a dark line."""
    canvas = edge_canvas()
    x, y = canvas.ground()
    blades = speckle(canvas.x / 2, canvas.x * 0, 3) * 0.07
    for axis, inward, along in (("x", x + 0.5, y), ("y", y + 0.5, x)):
        if axis in edges:
            canvas.fill((abs(along) < 0.5) & (inward > -blades) & (inward < 0.13 - blades), GRASS[6])
            canvas.fill((abs(along) < 0.5) & (inward > -blades) & (inward < 0.05 - blades), GRASS[7])
    body = canvas.opaque()
    canvas.fill(moved(body, 0, -1) & ~body, GRASS[0])
    canvas.fill(moved(body, 0, -2) & (canvas.pixels[..., 3] == 0), faded(SHADOW, 50))
    return canvas


def lip(edges: str, seed: int, vines: bool = False) -> Canvas:
    """Turf that hangs over the top of a cell's walls. Only a wall of two steps or more has room for vines."""
    canvas, random = edge_canvas(), Random(seed)
    below = canvas.y - (16 - abs(canvas.x) / 2)
    hang = 2 + noise(canvas.x / 3.5, canvas.x * 0, seed) * 5 + speckle(canvas.x, canvas.x * 0, seed) * 2
    for axis, side, level in (("x", 1, 1), ("y", -1, 2)):
        if axis not in edges:
            continue
        wall = (canvas.x * side > 0) & (abs(canvas.x) < 32)
        canvas.fill(wall & (below > 0) & (below < hang + 5), faded(SHADOW, 36))
        canvas.fill(wall & (below > 0) & (below < hang + 2), faded(SHADOW, 110))
        canvas.shade(wall & (below > 0) & (below < hang), GRASS, level + (below < 2.5) * 1.0 - (below > hang - 1))
        canvas.fill(wall & (below > -1 - speckle(canvas.x / 2, canvas.x * 0, seed) * 2) & (below < 0.5),
                    GRASS[level + 4])
        for column in random.sample(range(5, 28, 4), 3 if vines else 0):
            for drop in range(4, random.randint(14, 28), 2):
                x, y = side * column + random.randint(-1, 1), 16 - column // 2 + drop
                canvas.fill(canvas.rectangle(x - 1, y, 3, 3), LEAF[level - 1])
                canvas.fill(canvas.rectangle(x - 1, y, 2, 2), LEAF[level + random.randint(0, 2)])
    return canvas


def cliff_shadow(edges: str) -> Canvas:
    """Falls on a cell from the higher ground behind it: long from -x, where the sun is, and short from -y."""
    canvas = tile_canvas()
    x, y = canvas.ground()
    depth: Field = np.zeros_like(x)
    if "x" in edges:
        reach = x + 0.5 + (noise(y * 5, y * 0, 2, 5) - 0.5) * 0.14
        depth = np.maximum(depth, (reach < 0.5) * 2.0 + (reach < 0.14))
    if "y" in edges:
        depth = np.maximum(depth, (y < -0.32) * 1.0 + (y < -0.42))
    canvas.shade(canvas.diamond() & (depth > 0), tuple(faded(SHADOW, alpha) for alpha in (0, 34, 68, 96)), depth)
    return canvas


def path(sides: str) -> Canvas:
    canvas, random = tile_canvas(), Random(sides)
    x, y = canvas.ground()
    ends = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
    distance: Field = np.full_like(x, 9)
    first, *others = [ends[side] for side in sides] or [(0, 0)]
    for other in others or [(0, 0)]:
        for part in np.linspace(0, 1, 24):
            centre = [(start * (1 - part) ** 2 + end * part**2) / 2 for start, end in zip(first, other)]
            distance = np.minimum(distance, np.hypot(x - centre[0], y - centre[1]))
    distance += (noise(x * 4, y * 4, 8, 4) - 0.5) * 0.13 + (speckle(canvas.x / 2, canvas.y, 4) - 0.5) * 0.07
    canvas.fill(canvas.diamond() & (distance < 0.33), faded(SAND[2], 70))
    canvas.shade(canvas.diamond() & (distance < 0.27), SAND, 1.0 + (distance < 0.22))
    for _ in range(9):
        left, top = random.randint(-20, 20), random.randint(-10, 10)
        pebble = canvas.rectangle(left, top, random.randint(2, 3), 1) & (distance < 0.2) & canvas.diamond()
        canvas.fill(moved(pebble, 0, 1), SAND[1])
        canvas.fill(pebble, SAND[4])
    return canvas


def road() -> Canvas:
    """A set for `join: edges`: a frame's number has a bit for each side that it joins."""
    pieces = ("", "n", "e", "ne", "s", "ns", "se", "nse", "w", "nw", "ew", "wen", "sw", "nsw", "ews", "nsew")
    return sheet([[path(sides) for sides in pieces[row:row + 4]] for row in range(0, 16, 4)])


def flowers(kind: int) -> Canvas:
    canvas, random = tile_canvas(), Random(kind + 40)
    petal, heart = ((LINEN[5], AMBER[4]), (AMBER[5], AMBER[3]), (BLOSSOM[3], BLOSSOM[5]), (BLUE[4], LINEN[5]))[kind]
    for _ in range(7):
        x, y = random.randint(-17, 17), random.randint(-8, 6)
        tuft(canvas, x, y + 3, 3)
        canvas.fill(canvas.ellipse(x + 0.5, y + 0.5, 1.3, 1.3), petal)
        canvas.dot(x, y, heart)
    return canvas


def long_grass(seed: int) -> Canvas:
    """A drift of darker blades, to break up a wide lawn."""
    canvas, random = tile_canvas(), Random(seed)
    for y, x in sorted((random.randint(-6, 10), random.randint(-19, 19)) for _ in range(9)):
        canvas.fill(canvas.ellipse(x + 1, y, 6, 2.4) & ~canvas.opaque(), faded(GRASS[1], 60))
        for lean, height in ((-3, 3), (0, 5), (3, 4)):
            canvas.fill(canvas.line([(x + lean // 3, y), (x + lean, y - height)]), GRASS[2])
            canvas.dot(x + lean, y - height, GRASS[6])
    return canvas


def vegetable_bed(crop: Ramp) -> Canvas:
    canvas = tile_canvas()
    x, y = canvas.ground()
    soil = (abs(x) < 0.5) & (abs(y) < 0.42 + speckle(canvas.x, canvas.y, 1) * 0.05)
    canvas.shade(soil, WOOD, 2.0 + ((y + 0.1) * 4.6 % 1 < 0.4))
    for row in (-0.2, 0.24):
        for place in (-0.3, 0.03, 0.36):
            left, top = project((place, row, 2))
            canvas.fill(canvas.ellipse(left, top + 1, 4.6, 3.8), crop[1])
            canvas.shade(canvas.ellipse(left, top, 3.8, 3), crop, 3.4 - (canvas.x - left + (canvas.y - top) * 1.5) / 4)
            canvas.dot(left, top - 2, LEAF[2])
    return canvas


def boulder_block() -> Canvas:
    """A pre-drawn block one step high. Stacked, it makes the bare rocks off the coast."""
    canvas = Canvas(64, 48, (32, 16))
    for corner, along, level in (((-0.5, 0.5, -STEP), (1, 0, 0), 4), ((0.5, -0.5, -STEP), (0, 1, 0), 2)):
        wall, s, t = canvas.face(corner, along, (0, 0, STEP))
        canvas.pixels[wall] = cliff(31, level).pixels[((1 - t[wall]) * 15.99).astype(int), (s[wall] * 32).astype(int)]
    x, y = canvas.ground()
    plates = noise(x * 3, y * 3, 12)
    canvas.shade(canvas.diamond(), ROCK, 5.0 + (plates > 0.42) - (abs(plates - 0.42) < 0.03))
    canvas.fill(canvas.diamond() & (np.maximum(x, y) > 0.4 + plates * 0.08), ROCK[6])
    canvas.fill(canvas.diamond() & (speckle(canvas.x / 2, canvas.y, 6) > 0.985), STONE[5])
    return canvas


def pictures() -> dict[str, Canvas]:
    art = {
        "grass": sheet([[grass(level, level * 10 + variant) for variant in range(4)] for level in (4, 3)]),
        "sand": sheet([[sand(1), sand(2)]]),
        "rock_block": boulder_block(),
        "edges": sheet([[rim(edges) for edges in EDGES],
                        [lip(edges, seed) for seed, edges in enumerate(EDGES)],
                        [lip(edges, seed + 7, vines=True) for seed, edges in enumerate(EDGES)]]),
        "cliff_shadow": sheet([[cliff_shadow(edges) for edges in EDGES]]),
        "path": sheet([[path(sides) for sides in PATHS]]),
        "road": road(),
        "flowers": sheet([[flowers(kind) for kind in range(4)]]),
        "long_grass": sheet([[long_grass(1), long_grass(2)]]),
        "vegetables": sheet([[vegetable_bed(LEAF), vegetable_bed(AMBER)]]),
    }
    for variant in range(1, 5):
        art[f"cliff_lit{variant}"] = cliff(variant * 3, 4.6)
        art[f"cliff_dim{variant}"] = cliff(variant * 3 + 1, 2.4)
    return art
