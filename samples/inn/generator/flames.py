"""What gives light at the inn, and the glow round it."""

from math import pi

import numpy as np

from drawing import FRAMES, Canvas, noise, sheet
from palette import AMBER, INK, LINEN, STONE, WOOD, faded


def flame(frame: int, width: float, height: float) -> Canvas:
    canvas = Canvas(16, 24, (8, 20))
    rise = np.clip(-canvas.y / (height * (0.9, 1.05, 0.85, 1)[frame]), 0, 2)
    sway = np.sin(rise * 6 - frame * 2 * pi / FRAMES) * rise * width / 3
    tongues = noise(canvas.x / 2, (canvas.y + frame * 5) / 5, 3, 4) - 0.5
    heat = 1 - rise - ((canvas.x - sway) / width) ** 2 + tongues * 0.4 * np.minimum(rise * 3, 1)
    canvas.shade((heat > 0.05) & (canvas.y < 2 - abs(canvas.x) / 2), (*AMBER, LINEN[5]), 2.8 + heat * 3.8)
    return canvas


def torch() -> Canvas:
    """A pole with an iron basket, whose flame starts two steps up."""
    canvas = Canvas(16, 44, (8, 38))
    canvas.shade(canvas.rectangle(-1, -28, 2, 29), WOOD, 2.0 + (canvas.x < 0))
    basket = (abs(canvas.x) < 1.5 - (canvas.y + 26) / 2.5) & (canvas.y > -32) & (canvas.y < -26)
    canvas.shade(basket, STONE, 1.0 + (canvas.x < 0) + (canvas.y < -31))
    canvas.outline()
    canvas.contact_shadow(6, 1)
    return canvas


def lantern() -> Canvas:
    """Its pivot is its flame."""
    canvas = Canvas(10, 14, (5, 8))
    canvas.shade(canvas.rectangle(-2, -3, 4, 6), (*AMBER, LINEN[5]), 6.6 - np.hypot(canvas.x, canvas.y / 1.5))
    canvas.outline(WOOD[1])
    canvas.fill(canvas.rectangle(-2, -5, 4, 2) | canvas.rectangle(-1, -7, 2, 2) | canvas.rectangle(-2, 3, 4, 1), INK)
    return canvas


def glow(radius: int, strength: int) -> Canvas:
    """To be added to what is behind it."""
    canvas = Canvas(2 * radius, 2 * radius, (radius, radius))
    light = np.clip(1 - np.hypot(canvas.x, canvas.y) / radius, 0, 1) ** 2
    canvas.shade(light > 0, tuple(faded(AMBER[3], strength * level // 15) for level in range(16)), light * 15)
    return canvas


def firefly() -> Canvas:
    canvas = Canvas(5, 5, (2, 2))
    distance = np.hypot(canvas.x - 0.5, canvas.y - 0.5)
    for reach, alpha in ((2.4, 24), (1.2, 110), (0.5, 255)):
        canvas.fill(distance < reach, faded(LINEN[5], alpha))
    return canvas


def pictures() -> dict[str, Canvas]:
    return {"flames": sheet([[flame(frame, *size) for frame in range(FRAMES)] for size in ((4, 12), (7, 17))]),
            "torch": torch(), "lantern": lantern(), "glow": glow(18, 120), "firefly": firefly()}
