"""The sky as the sea reflects it, the clouds overhead, and smoke. The first two repeat in both directions."""

from random import Random

import numpy as np

from drawing import Canvas, Field, noise
from palette import CLOUD, LINEN, REFLECTION, faded

Bank = tuple[int, int, int]  # the middle of a cloud's base, and its half-width


def cumulus(x: Field, y: Field, half_width: int, seed: int) -> tuple[Field, Field]:
    """How many pixels each point is inside a cloud based at the origin, and its light from 0 to 1."""
    random = Random(seed)
    inside: Field = np.full_like(x, -1e3)
    light: Field = np.zeros_like(x)
    # Billows are laid from the top down, so that each overlaps those behind it.
    for reach, rise, size, count in ((0.25, 0.3, 0.25, 2), (0.55, 0.17, 0.2, 5), (0.8, 0.03, 0.16, 9)):
        for billow in random.sample(range(count), count):
            along = (billow / (count - 1) * 2 - 1) * reach + random.uniform(-0.06, 0.06)
            radius = half_width * size * random.uniform(0.85, 1.25) * (1 - along**2 * 0.55)
            across = (x - along * half_width) / 1.45
            down = y + (rise + random.uniform(-0.03, 0.03)) * half_width
            within = radius - np.hypot(across, np.where(down > 0, down * 1.5, down))
            lit = 1.1 - np.hypot(across + radius * 0.3, down + radius * 0.55) / radius * 0.6 + rise * 0.5
            light = np.where(within > np.minimum(inside, 0), lit, light)
            inside = np.maximum(inside, within)
    return inside, np.clip(light, 0, 1)


def centred(offset: Field, period: int) -> Field:
    return np.asarray((offset + period / 2) % period - period / 2)


def reflection() -> Canvas:
    """Opaque open sea, with clouds upside down in it and broken by the swell."""
    canvas = Canvas(1024, 768)

    def swell(width: int, height: int, seed: int) -> Field:
        # Rows are unrelated, so only x needs a period.
        return noise(canvas.x / width, np.floor(canvas.y / height), seed, canvas.width // width) - 0.5

    x: Field = canvas.x + swell(64, 2, 1) * 20
    level = (swell(16, 1, 2) + swell(64, 3, 3) * 0.5 > 0.56) * 1.0
    banks: tuple[Bank, ...] = ((330, 40, 120), (680, 10, 60), (900, 150, 110), (400, 260, 110), (90, 230, 90),
                               (700, 440, 160), (200, 560, 120), (940, 700, 100), (480, 660, 60))
    for seed, (left, top, half_width) in enumerate(banks):
        across, down = centred(x - left, canvas.width), centred(canvas.y - top, canvas.height)
        inside, light = cumulus(across, -down, half_width, seed)
        body = np.clip(inside / 4 + 1.6, 0, 2.4 + light * 3.4)
        level = np.maximum(level, body * (1 + swell(32, 2, 4) * 0.35))
    canvas.shade(level >= 0, REFLECTION, level)
    return canvas


def clouds() -> Canvas:
    """Few and translucent, since they pass in front of everything."""
    canvas = Canvas(1536, 1024)
    banks: tuple[Bank, ...] = ((130, 165, 95), (1040, 62, 70), (1140, 795, 105), (120, 780, 65), (640, 960, 90))
    for seed, (left, top, half_width) in enumerate(banks):
        across, down = centred(canvas.x - left, canvas.width), centred(canvas.y - top, canvas.height)
        near = (abs(across) < half_width * 1.3) & (abs(down) < half_width)
        inside, light = np.full_like(across, -1e3), np.zeros_like(across)
        x, y = across[near], down[near]
        fluff = noise(x / 7, y / 4, seed) - 0.5
        inside[near], light[near] = cumulus(x + fluff * 5, y + fluff * 4, half_width, seed + 20)
        wisps = abs(across) < half_width * (0.7 + noise(down / 2, down * 0, seed) * 0.6) - down**2 / 3
        canvas.fill(wisps | (inside > -2), faded(CLOUD[0], 48))
        canvas.shade(inside > 0, CLOUD, light * 3 - 0.6 - down / half_width * 5)
    return canvas


def puff() -> Canvas:
    """Nearly white, for an emitter to tint."""
    canvas = Canvas(16, 16, (8, 8))
    canvas.fill(canvas.ellipse(0, 0, 7.5, 7), faded(LINEN[3], 70))
    canvas.fill(canvas.ellipse(0, 0, 6, 5.5), faded(LINEN[3], 170))
    canvas.fill(canvas.ellipse(-1, -1, 4.4, 4), faded(LINEN[5], 220))
    return canvas


def pictures() -> dict[str, Canvas]:
    return {"sky": reflection(), "clouds": clouds(), "puff": puff()}
