"""What the islanders built: the cottage, the lighthouse, stairs, fences and decking."""

import numpy as np

from drawing import STEP, Canvas, Vector, moved, noise, project, sheet, speckle, tile_canvas
from palette import AMBER, BLOSSOM, BLUE, FOAM, INK, LEAF, LINEN, RED, SHADOW, STONE, WOOD, faded


def cottage() -> Canvas:
    """Stands on 2 x 2 cells, with the pivot at their centre and the door towards +y."""
    canvas = Canvas(144, 136, (68, 100))
    half, eaves, ridge = 0.8, 40, 74
    canvas.fill(canvas.face((-half, -half, 0), (2 * half + 0.5, 0, 0), (0, 2 * half + 0.1, 0))[0], SHADOW)

    walls: tuple[tuple[Vector, Vector, int], ...] = (((-half, half, 0), (2 * half, 0, 0), 1),
                                                     ((half, half, 0), (0, -2 * half, 0), 0))
    for corner, along, lit in walls:
        wall, s, t = canvas.face(corner, along, (0, 0, ridge))
        across, up = s * 51, t * ridge
        wall &= up < (eaves if lit else ridge - abs(s - 0.5) * 2 * (ridge - eaves))
        canvas.shade(wall, LINEN, 2.0 + lit * 2 - (noise(across / 3, up / 2, 3) > 0.8) - lit * (up > 29) * 1.5)
        beams = (across < 3) | (across > 48) | (abs(up - 39) < 1.5) | ((abs(across - 25.5) < 1) & (up > 39))
        canvas.fill(wall & beams, WOOD[1 + lit])
        joints = (up % 4 < 1) | ((across + up // 4 * 4) % 8 < 1)
        canvas.shade(wall & (up < 8), STONE, 2 + lit + speckle((across + up // 4 * 4) / 8, up / 4, 1) - joints * 1.2)
        for middle in (37,) if lit else (15, 36):
            aside, above = abs(across - middle), abs(up - 21)
            canvas.fill(wall & (aside < 8.5) & (above < 6), BLUE[2 + lit])
            canvas.fill(wall & (aside < 5.5) & (above < 7), WOOD[1])
            canvas.shade(wall & (aside < 4.5) & (above < 6) & (aside > 0.6) & (above > 0.5), AMBER, 4.0 + (up < 21))
            canvas.fill(wall & (aside < 7) & (abs(up - 13) < 2), LEAF[2 + lit])
            canvas.fill(wall & (aside < 7) & (abs(up - 14) < 2) & (speckle(across, up, 2) > 0.65), BLOSSOM[3])
        if lit:
            arch = np.hypot(across - 15, np.maximum(up - 21, 0))
            canvas.fill(wall & (arch < 8), WOOD[1])
            canvas.shade(wall & (arch < 6.5), BLUE, 3.0 - (across % 4 < 1))
            canvas.fill(wall & (abs(across - 18.5) < 1) & (abs(up - 12) < 1), AMBER[5])

    reach, drop = half + 0.14, ridge - eaves + 4
    canvas.fill(canvas.face((-reach, 0, ridge + 2), (2 * reach, 0, 0), (0, -reach, -drop))[0]
                & ~canvas.opaque(), RED[1])
    for side in (-1, 1):
        canvas.fill(canvas.line([project((reach, 0, ridge)), project((reach, side * reach, ridge - drop))], 4), WOOD[1])
    roof, s, t = canvas.face((-reach, 0, ridge + 2), (2 * reach, 0, 0), (0, reach, -drop))
    course = t * 8
    shingle = s * 10 + np.floor(course) / 2
    scallop = course % 1 + (shingle % 1 - 0.5) ** 2 * 1.4
    canvas.shade(roof, RED, 2.9 + speckle(shingle, course, 5) * 1.1 - (scallop > 0.86) * 1.5)
    canvas.fill(roof & (t < 0.05), RED[5])
    canvas.fill(moved(roof, 0, 2) & ~roof, RED[0])
    canvas.box((-0.55, 0.02, 66), (0.26, 0.24, 17), STONE)
    canvas.box((-0.58, -0.01, 82), (0.32, 0.3, 3), STONE, 5)
    canvas.fill(canvas.face((-0.5, 0.06, 85), (0.17, 0, 0), (0, 0.17, 0))[0], INK)
    canvas.outline()
    return canvas


def lighthouse() -> Canvas:
    canvas = Canvas(80, 184, (36, 164))

    def drum(bottom: int, top: int, radius: float, top_radius: float, kind: str) -> None:
        width = radius + (top_radius - radius) * np.clip((-canvas.y - bottom) / (top - bottom), 0, 1)
        across = np.clip(canvas.x / width, -1, 1)
        up = -canvas.y + np.sqrt(1 - across**2) * width * 0.42
        side = (abs(across) < 1) & (up > bottom) & (up < top)
        light = 4.6 - abs(across + 0.45) * 2.4
        bricks = speckle(np.arcsin(across) * 3.5 + up // 4 / 2, up / 4, 3) - 0.5
        if kind == "tower":
            canvas.shade(side, LINEN, light + 0.3 + bricks * 0.6 - (up > top - 9) * 1.3)
            canvas.shade(side & ((up - bottom) // 20 % 2 == 1), RED, np.maximum(light - 0.6 + bricks * 0.6, 1))
        elif kind == "lantern":
            canvas.shade(side, (*AMBER, LINEN[5]), 6.2 - abs(across) * 2.2)
            canvas.fill(side & (abs(abs(across) - 0.5) < 0.05), WOOD[1])
        elif kind == "roof":
            canvas.shade(side, RED, np.maximum(light - 0.4, 1))
        elif kind == "rail":
            canvas.fill(side & ((up > top - 1.3) | (np.arcsin(across) * 3.2 % 1 < 0.25)), STONE[0])
        else:
            canvas.fill(canvas.ellipse(0, -top, top_radius, top_radius * 0.42), STONE[4])
            canvas.shade(side, STONE, np.maximum(light - 0.9 + bricks - (up % 4 < 1), 1))

    drum(0, 12, 25, 24, "stone")
    drum(12, 112, 21, 14, "tower")
    drum(110, 114, 18, 20, "stone")
    drum(114, 134, 10, 10, "lantern")
    drum(114, 123, 19, 19, "rail")
    drum(133, 151, 15, 0.6, "roof")
    canvas.fill(canvas.ellipse(0, -152, 2, 2), AMBER[4])
    for x, y, width, height in ((-8, -6, 5, 15), (-4, -50, 2.5, 5), (-3, -88, 2, 4)):
        arch = canvas.ellipse(x, y - height / 2, width, width) | canvas.rectangle(x - width, y - height / 2, width * 2,
                                                                                  height * 1.5)
        canvas.fill(moved(arch, 1, -1) | moved(arch, -1, -1), STONE[2])
        canvas.shade(arch, BLUE, 2.0 - (canvas.x % 3 < 1))
    canvas.outline()
    for radius, alpha in ((19, 64), (26, 36), (33, 16)):
        canvas.fill(canvas.ellipse(0, -124, radius, radius) & (canvas.pixels[..., 3] == 0), faded(AMBER[5], alpha))
    canvas.contact_shadow(34, 7)
    return canvas


def stairs(steps: int, towards: str) -> Canvas:
    """Fills one cell, and climbs `steps` towards -x or -y."""
    canvas = Canvas(64, 72, (32, 54))
    treads = steps * 3
    rise = steps * STEP / treads
    for tread in range(treads):
        length = 0.95 * (1 - tread / treads)
        if towards == "-y":
            canvas.box((-0.36, -0.5, tread * rise), (0.72, length, rise), STONE, 5)
        else:
            canvas.box((-0.5, -0.36, tread * rise), (length, 0.72, rise), STONE, 5)
    canvas.fill((canvas.pixels == STONE[4]).all(axis=2), STONE[3])
    flank = (canvas.pixels == STONE[2 if towards == "-y" else 3]).all(axis=2)
    course = (canvas.y + canvas.x / (2 if towards == "-y" else -2)) / rise
    mortar = (course % 1 < 0.2) | ((canvas.x + np.floor(course) * 5) % 10 < 1)
    canvas.fill(flank & mortar, STONE[1 if towards == "-y" else 2])
    canvas.fill((canvas.pixels == STONE[5]).all(axis=2) & (noise(canvas.x / 4, canvas.y / 2, 1) > 0.72), STONE[4])
    canvas.outline(STONE[1])
    return canvas


def railing() -> Canvas:
    """One cell's length of railing along y, through the pivot."""
    canvas = Canvas(48, 48, (24, 32))
    for height in (5, 11):
        rail = canvas.line([project((0, -0.5, height)), project((0, 0.5, height))])
        canvas.fill(moved(rail, 0, 1), RED[0])
        canvas.fill(rail, RED[3])
    for y in (-0.5, 0.5):
        canvas.box((-0.04, y - 0.04, 0), (0.08, 0.08, 14), RED, 4)
    return canvas


def planks() -> Canvas:
    canvas = Canvas(32, 32)
    board = speckle(canvas.y * 0, canvas.y / 5.34, 4)
    grain = speckle(canvas.x / 7 + board * 9, canvas.y, 2) < 0.14
    canvas.shade(board >= 0, WOOD, np.where(canvas.y % 5.34 < 1, 2, 3.9 + board * 0.9 - grain))
    return canvas


def arches() -> Canvas:
    """The side of the bridge: open below the beam, so that the gorge shows through."""
    canvas = Canvas(32, STEP)
    arch = np.hypot((canvas.x - 16) / 14, (canvas.y - STEP) / 9.5)
    canvas.shade(arch > 1, WOOD, 2.0 - (arch < 1.14) - (canvas.y < 6))
    canvas.shade(canvas.y < 4, WOOD, 3.0 + (canvas.y < 1))
    return canvas


def bridge_shadow() -> Canvas:
    canvas = tile_canvas()
    canvas.fill(canvas.diamond(), faded(SHADOW, 60))
    return canvas


def jetty() -> Canvas:
    """A pre-drawn tile: a deck, and piles that reach one step down."""
    canvas = Canvas(64, 56, (32, 18))
    canvas.fill(canvas.face((-0.4, -0.4, -STEP), (1, 0, 0), (0, 0.85, 0))[0], SHADOW)
    for y in (-0.42, 0.3):
        left, top = project((0.36, y + 0.06, -STEP))
        canvas.fill(canvas.ellipse(left, top + 1, 6, 3), faded(FOAM, 170))
        canvas.box((0.3, y, -STEP), (0.12, 0.12, STEP - 2), WOOD, 3)
    canvas.box((-0.5, -0.42, -4), (1, 0.84, 4), WOOD)
    deck, s, t = canvas.face((-0.5, -0.42, 0), (1, 0, 0), (0, 0.84, 0))
    canvas.pixels[deck] = planks().pixels[(s[deck] * 32).astype(int), (t[deck] * 32).astype(int)]
    return canvas


def pictures() -> dict[str, Canvas]:
    return {
        "cottage": cottage(),
        "lighthouse": lighthouse(),
        "stairs": sheet([[stairs(2, "-y"), stairs(1, "-y"), stairs(1, "-x")]]),
        "railing": railing(),
        "planks": planks(),
        "arches": arches(),
        "bridge_shadow": bridge_shadow(),
        "jetty": jetty(),
    }
