"""Boats, the camp and odds and ends."""

from math import cos, pi, sin
from random import Random

import numpy as np

from drawing import FRAMES, Canvas, Mask, moved, noise, project, sheet
from palette import AMBER, BLUE, FOAM, INK, LINEN, RED, SHADOW, STONE, WOOD, Ramp, faded


def boat(paint: Ramp, length: float, with_sail: bool) -> Canvas:
    """Points towards +x. The hull is a stack of level slices."""
    canvas = Canvas(96, 112, (48, 88))
    freeboard = 9

    def hull(z: float, scale: float) -> Mask:
        x, y = canvas.ground(z)
        along = x / (length * (0.5 + scale / 2))
        return np.asarray((abs(y) < 0.36 * length * scale * (1 - abs(along) ** 2.4)) & (along > -0.85))

    for z in range(freeboard + 1):
        canvas.fill(hull(z, 0.7 + 0.3 * z / freeboard), LINEN[4] if z in (6, 7) else paint[1 + (z > 1) + (z > 3)])
    canvas.fill(hull(freeboard, 1), WOOD[5])
    inside = hull(freeboard, 0.8)
    canvas.fill(inside, WOOD[1])
    canvas.shade(inside & hull(freeboard - 5, 0.8), WOOD, 3.0 - (canvas.ground()[1] * 9 % 1 < 0.3))
    for thwart in (-0.4, 0.25):
        canvas.fill(inside & (abs(canvas.ground(freeboard - 1)[0] - thwart * length) < 0.07), WOOD[4])
    if with_sail:
        (left, foot), head = project((0.25, 0, freeboard)), project((0.25, 0, 84))
        clew = project((-0.85, 0.05, 19))
        sail = canvas.polygon([head, (left - 16, foot - 57), (left - 29, foot - 40), clew, (left, foot - 9)])
        canvas.shade(sail, LINEN, 3.2 + (left - canvas.x) / 11)
        canvas.shade(sail & (abs(canvas.y - canvas.x / 2 + 38) < 4), RED, 2.4 + (left - canvas.x) / 20)
        canvas.shade(canvas.polygon([(left + 2, head[1] + 8), project((0.95, 0, 13)), (left + 4, foot - 11)]),
                     LINEN, 3.0 + (canvas.x > left + 6))
        canvas.fill(canvas.line([(left, foot), head], 2) | canvas.line([clew, (left, foot - 9)], 2), WOOD[2])
        canvas.fill(canvas.polygon([(left, head[1] - 5), (left - 9, head[1] - 4), head]), RED[3])
    canvas.outline()
    empty = ~canvas.opaque()
    canvas.fill(empty & hull(-4, 1), SHADOW)
    waterline = empty & hull(-1, 1.15) & ~hull(0, 0.95)
    canvas.fill(waterline & (noise(canvas.x / 4, canvas.y / 2, 1) > 0.35), faded(FOAM, 200))
    return canvas


def campfire(frame: int) -> Canvas:
    canvas, random = Canvas(64, 64, (32, 46)), Random(frame)
    for radius, alpha in ((30 + frame % 2, 30), (22 - frame % 2, 64)):
        canvas.fill(canvas.ellipse(0, 0, radius, radius / 2), faded(AMBER[3], alpha))
    canvas.fill(canvas.ellipse(0, 0, 11, 5.5), WOOD[0])
    for stone in range(10):
        x, y = cos(stone * pi / 5 + 0.2) * 12, sin(stone * pi / 5 + 0.2) * 6
        canvas.fill(canvas.ellipse(x, y, 3.4, 2.8), STONE[1])
        canvas.fill(canvas.ellipse(x - 0.5, y - 1, 2.4, 1.7), STONE[3 + stone % 2])
    for side in (-1, 1):
        canvas.fill(canvas.line([(side * 7, 2), (-side * 5, -4)], 3), WOOD[2])
    rise = np.clip(-canvas.y / (22, 25, 21, 24)[frame], 0, 2)
    sway = np.sin(rise * 6 - frame * 2 * pi / FRAMES) * rise * 2.6
    tongues = noise(canvas.x / 2.5, (canvas.y + frame * 6) / 6, 3, 4) - 0.5
    heat = 1 - rise - ((canvas.x - sway) / 7.5) ** 2 + tongues * 0.55 * np.minimum(rise * 3, 1)
    canvas.shade((heat > 0.08) & (canvas.y < 2 - abs(canvas.x) / 2), (*AMBER, LINEN[5]), 2 + heat * 4.4)
    for _ in range(3):
        canvas.dot(random.randint(-7, 7), random.randint(-36, -22), AMBER[4])
    return canvas


def tent() -> Canvas:
    canvas = Canvas(88, 72, (42, 48))
    canvas.fill(canvas.face((-0.55, -0.45, 0), (1.35, 0, 0), (0, 1, 0))[0], SHADOW)
    front, s, t = canvas.face((0.55, -0.5, 0), (0, 1, 0), (0, 0, 32))
    canvas.fill(front & (t < 1 - abs(s - 0.5) * 2), LINEN[2])
    canvas.fill(front & (t < 0.8 - abs(s - 0.5) * 3.4), INK)
    slope, s, t = canvas.face((-0.55, 0, 32), (1.1, 0, 0), (0, 0.5, -32))
    canvas.shade(slope, LINEN, 5.0 - (t > 0.6))
    canvas.shade(slope & (s * 3.5 % 1 < 0.5), RED, 4.0 - (t > 0.25))
    canvas.box((0.52, -0.03, 30), (0.06, 0.06, 6), WOOD)
    canvas.outline()
    return canvas


def cargo() -> Canvas:
    canvas = Canvas(48, 40, (24, 28))
    canvas.box((-0.36, -0.1, 0), (0.38, 0.38, 13), WOOD, 5)
    lit, s, t = canvas.face((-0.36, 0.28, 0), (0.38, 0, 0), (0, 0, 13))
    canvas.fill(lit & (abs(s - 0.5) < 0.35) & (abs(t - 0.5) < 0.35) & (abs(s - t) > 0.15), WOOD[2])
    up = 3 - canvas.y + np.sqrt(np.maximum(36 - (canvas.x - 9) ** 2, 0)) / 2
    staves = (abs(canvas.x - 9) < 6.6 - abs(up - 7) / 8) & (up > 0) & (up < 15)
    canvas.shade(staves, WOOD, 3 - (canvas.x - 8) / 4)
    canvas.fill(staves & (abs(abs(up - 7.5) - 4) < 0.7), STONE[1])
    canvas.fill(canvas.ellipse(9, -12, 5.6, 3), WOOD[5])
    canvas.fill(canvas.ellipse(9, -12, 4, 1.8), WOOD[3])
    canvas.outline()
    canvas.contact_shadow(20, 3)
    return canvas


def sheep() -> Canvas:
    canvas = Canvas(32, 28, (16, 21))
    for x, y in ((-6, -1), (-3, 0), (2, 1), (5, 0)):
        canvas.fill(canvas.rectangle(x, y - 5, 1, 5), STONE[1])
    for x, y in ((-4, -11), (1, -11), (-5, -8), (4, -8), (-1, -7)):
        canvas.shade(canvas.ellipse(x, y, 4.4, 3.8), LINEN, 4.3 - (canvas.x - x) / 7 - (canvas.y - y) / 3)
    canvas.fill(canvas.ellipse(8, -7, 3, 3.6) | canvas.rectangle(3, -10, 10, 1), STONE[1])
    canvas.fill(canvas.ellipse(8, -11, 2.6, 1.6), LINEN[5])
    for x in (7, 9):
        canvas.dot(x, -8, LINEN[4])
    canvas.outline()
    canvas.contact_shadow(12, 1)
    return canvas


def spark() -> Canvas:
    canvas = Canvas(4, 4, (2, 2))
    canvas.fill(canvas.ellipse(0, 0, 2, 2), faded(AMBER[2], 130))
    canvas.fill(canvas.rectangle(-1, -1, 2, 2), AMBER[4])
    return canvas


def gull(frame: int) -> Canvas:
    """Frame 0 glides; the others beat the wings down."""
    canvas = Canvas(20, 10, (10, 6))
    elbow, tip = ((-4, -2), (-2, -1), (0, 3), (-2, 1))[frame]
    wings = canvas.line([(-8, tip), (-4, elbow), (0, 0), (4, elbow), (8, tip)])
    canvas.fill(moved(wings, 0, 1) & (abs(canvas.x) < 6), LINEN[2])
    canvas.fill(wings, LINEN[5])
    canvas.dot(0, 2, AMBER[4])
    return canvas


def pictures() -> dict[str, Canvas]:
    return {
        "boats": sheet([[boat(BLUE, 1.05, with_sail=True), boat(RED, 0.8, with_sail=False)]]),
        "campfire": sheet([[campfire(frame) for frame in range(FRAMES)]]),
        "tent": tent(),
        "cargo": cargo(),
        "sheep": sheep(),
        "spark": spark(),
        "gull": sheet([[gull(frame) for frame in range(FRAMES)]]),
    }
