"""Trees, bushes and boulders: the pictures of the upright tilemap."""

from collections.abc import Sequence
from math import cos, radians, sin
from random import Random

import numpy as np

from drawing import Canvas, moved, noise, sheet, speckle
from palette import AMBER, BLOSSOM, GRASS, LEAF, PINE, RED, STONE, WOOD, Ramp

Clump = tuple[float, float, float]  # x, y and radius


def tree_canvas() -> Canvas:
    return Canvas(80, 112, (40, 96))


def shrub_canvas() -> Canvas:
    return Canvas(48, 48, (24, 36))


def foliage(canvas: Canvas, clumps: Sequence[Clump], colours: Ramp, random: Random) -> None:
    """Balls of leaves, listed back to front. Each leaf is one flat dab, lit by where it is on its ball."""
    middle = sum(y for _, y, _ in clumps) / len(clumps)
    for x, y, radius in clumps:
        canvas.fill(canvas.ellipse(x + 1, y + 1.5, radius, radius * 0.85), colours[1])
        leaves = []
        for _ in range(int(radius * radius * 1.1)):
            right, down = random.uniform(-1, 1), random.uniform(-1, 1)
            if right * right + down * down < 1:
                light = 2.8 - right * 0.9 - down * 1.5 - x / 26 - (y - middle) / 22 + random.uniform(-0.35, 0.35)
                leaves.append((light, round(x + right * radius), round(y + down * radius * 0.85)))
        for light, left, top in sorted(leaves):
            canvas.fill(canvas.ellipse(left, top + 0.5, 2.3, 1.6), colours[min(max(round(light), 1), 5)])


def trunk(canvas: Canvas, height: int, radius: float) -> None:
    width = radius + np.clip(canvas.y + 6, 0, 9) ** 2 / 14
    across = (canvas.x - (noise(canvas.y / 12, canvas.y * 0, height) - 0.5) * 3) / width
    bark = speckle(canvas.x, canvas.y / 4, height) * 0.9 - (canvas.y < -13)
    canvas.shade((abs(across) < 1) & (canvas.y > -height) & (canvas.y < 3 - abs(canvas.x) / 3), WOOD,
                 np.maximum(2 - across * 1.2 + bark, 1))


def broadleaf(colours: Ramp, seed: int, size: float) -> Canvas:
    canvas, random = tree_canvas(), Random(seed)
    trunk(canvas, 34, 3.4 * size)
    crown = ((1, -62, 13), (-14, -53, 12), (15, -52, 12), (-20, -38, 10), (20, -37, 10), (-2, -47, 14),
             (10, -31, 10), (-9, -32, 10))
    foliage(canvas, [(x * size + random.uniform(-2, 2), y * size + random.uniform(-3, 2), radius * size)
                     for x, y, radius in crown], colours, random)
    canvas.outline(colours[0])
    canvas.contact_shadow(25 * size, 5)
    return canvas


def pine(height: int, tiers: int) -> Canvas:
    canvas = tree_canvas()
    trunk(canvas, 20, 2.4)
    for tier in range(tiers):
        part = tier / (tiers - 1)
        hem, radius = -13 - part * (height - 29), height * 0.29 * (1 - part * 0.68)
        top = hem - 24 + part * 8
        down = np.maximum((canvas.y - top) / (hem - top), 0.01)
        across = canvas.x / (radius * down**1.15 + 0.6)
        boughs = abs((across * radius / 7 + tier * 0.4) % 1 - 0.5) * 8
        skirt = (abs(across) < 1) & (canvas.y > top) & (canvas.y < hem + (1 - across**2) * 5 - boughs + 1)
        canvas.fill(moved(skirt, 1, 3) & canvas.opaque(), PINE[1])
        needles = speckle(canvas.x + canvas.y * np.sign(-canvas.x) * 0.6, canvas.y / 3, tier) - 0.5
        canvas.shade(skirt, PINE, np.maximum(1.9 - across * 1.4 + down * 1.3 - boughs * 0.14 + needles + part * 0.4, 1))
    canvas.outline(PINE[0])
    canvas.contact_shadow(height * 0.27, 5)
    return canvas


def palm(lean: int, height: int) -> Canvas:
    canvas = tree_canvas()
    rise = np.clip(-canvas.y / height, 0, 1)
    across = (canvas.x - lean * rise**1.8) / (3.6 - rise * 1.5)
    canvas.shade((abs(across) < 1) & (canvas.y > -height) & (canvas.y < 2), WOOD,
                 3.6 - across * 1.2 - (canvas.y % 5 < 1) * 1.2)
    for angle, length, level in ((75, 21, 2), (115, 21, 3), (35, 26, 2), (150, 26, 3), (-2, 26, 2), (183, 26, 3),
                                 (-45, 15, 2), (228, 16, 3)):
        spine = [(lean + cos(radians(angle)) * length * part,
                  -height - sin(radians(angle)) * length * part - 7 * part + 16 * part * part)
                 for part in np.linspace(0, 1, 22)]
        for index, (x, y) in enumerate(spine):
            droop = sin(radians(15 + index * 7.3)) * (7 if index % 3 else 4)
            canvas.fill(canvas.line([(x, y), (x + cos(radians(angle)) * 2, y + droop)]), LEAF[level - (index % 3 == 0)])
        canvas.fill(canvas.line(spine, 2), LEAF[level + 1])
        canvas.fill(moved(canvas.line(spine[3:15]), 0, -1), LEAF[level + 2])
    for x, y in ((-2, 4), (3, 5)):
        canvas.fill(canvas.ellipse(lean + x, y - height, 2.4, 2.4), WOOD[2])
        canvas.dot(lean + x - 1, y - height - 1, WOOD[4])
    canvas.outline(LEAF[0])
    canvas.contact_shadow(17, 5)
    return canvas


def bush(seed: int, berries: bool) -> Canvas:
    canvas, random = shrub_canvas(), Random(seed)
    foliage(canvas, ((0, -11, 8), (-8, -5, 6), (8, -5, 6), (0, -3, 6)), LEAF, random)
    for _ in range(9 if berries else 0):
        x, y = random.randint(-10, 9), random.randint(-14, -2)
        canvas.fill(canvas.rectangle(x, y, 2, 2), RED[3])
        canvas.dot(x, y, BLOSSOM[5])
    canvas.outline(LEAF[0])
    canvas.contact_shadow(18, 3)
    return canvas


def boulders(stones: Sequence[Clump], mossy: bool) -> Canvas:
    canvas = shrub_canvas()
    for x, y, radius in stones:
        def facet(*corners: tuple[float, float], level: int) -> None:
            canvas.fill(canvas.polygon([(x + i * radius, y + j * radius) for i, j in corners]), STONE[level])

        facet((-1, 0), (-0.8, -0.8), (-0.2, -1.25), (0.6, -1.05), (1, -0.3), (0.9, 0.15), (0.1, 0.4), level=2)
        facet((0.3, -0.2), (1, -0.3), (0.9, 0.15), (0.1, 0.4), level=1)
        facet((-1, 0), (-0.8, -0.8), (0.15, -0.6), (0, 0.35), level=3)
        facet((-0.8, -0.8), (-0.2, -1.25), (0.6, -1.05), (0.15, -0.6), level=4)
        canvas.fill(canvas.line([(x - 0.7 * radius, y - 0.8 * radius), (x + 0.1 * radius, y - 0.6 * radius)]), STONE[5])
    if mossy:
        moss = noise(canvas.x / 4, canvas.y / 3, 2)
        canvas.shade(canvas.opaque() & (moss - canvas.y / 40 > 0.9), GRASS, 2 + moss * 3)
    canvas.outline(STONE[0])
    canvas.contact_shadow(17, 3)
    return canvas


def pictures() -> dict[str, Canvas]:
    return {
        "trees": sheet([[broadleaf(LEAF, 1, 1.05), broadleaf(LEAF, 2, 0.82), broadleaf(AMBER, 3, 0.95),
                         broadleaf(BLOSSOM, 4, 0.92), pine(86, 6), pine(64, 5), palm(9, 58), palm(-9, 46)]]),
        "shrubs": sheet([[bush(1, False), bush(2, True), boulders(((-2, -1, 12), (10, 3, 6)), True),
                          boulders(((4, -1, 8), (-7, 2, 5)), False)]]),
    }
