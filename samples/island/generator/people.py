"""The islanders. A sheet has a row for each of FACINGS and a column for each frame of the walk."""

from dataclasses import dataclass
from typing import Optional

from drawing import FRAMES, Canvas, sheet
from palette import AMBER, BLOSSOM, BLUE, INK, LEAF, LINEN, RED, SAND, STONE, WOOD, Colour, Ramp, ramp

FACINGS = ("+x", "+y", "-x", "-y")
FAIR, TAN, DARK = ramp("d9937a f7c59f"), ramp("b06f52 dca070"), ramp("6e4238 9a6245")

# Both views look to the right. A capital is the lit form of its letter: h hair, s skin, c clothes; e is an eye.
HEAD_FRONT = """
..HHHHHh..
.HHHHHHhh.
HHHHHhHhhh
HHhhSShSSh
HhhSSSSSS.
hhSSeSSeS.
hsSSeSSeS.
.hsSSSSSs.
..ssSSss..
"""
HEAD_BACK = """
..HHHHHh..
.HHHHHHhh.
HHHHHHHhhh
HHHHHHhhhh
HHHHhhhhS.
HhHhhhhSS.
hhhhhhsSS.
.hhhhhsSs.
..hsssss..
"""
TORSO = """
.CCCCcc.
CCCCCCcc
CCCCCCcc
CCCCCccc
CCCCCccc
CCCCcccc
bbbbBbbb
CCCCcccc
"""
SKIRT = """
.CCCCCccc.
.CCcCCccc.
CCCcCCcccc
CCcCCCcccc
.CcCCcccc.
"""


@dataclass(frozen=True)
class Person:
    skin: Ramp
    hair: Ramp  # like the skin and clothes: the dim colour, then the lit one
    clothes: Ramp
    trousers: Colour
    hat: Optional[Ramp] = None
    brim: int = 0
    dress: bool = False
    beard: bool = False
    pack: bool = False


PEOPLE = {
    "keeper": Person(FAIR, LINEN[3:5], BLUE[2:4], BLUE[1], hat=BLUE[1:3], brim=6, beard=True),
    "fisher": Person(TAN, WOOD[1:3], AMBER[3:5], BLUE[2], hat=AMBER[4:6], brim=7),
    "rambler": Person(FAIR, AMBER[2:4], RED[2:4], WOOD[1], pack=True),
    "gardener": Person(DARK, STONE[0:2], LINEN[3:5], WOOD[2], hat=SAND[2:5:2], brim=9, dress=True),
    "dancer": Person(TAN, WOOD[1:3], BLOSSOM[2:4], TAN[0], dress=True),
    "sailor": Person(DARK, STONE[0:2], LINEN[3:6:2], BLUE[2], hat=RED[2:4]),
    "shepherd": Person(TAN, WOOD[1:3], BLOSSOM[0:2], WOOD[1], hat=LINEN[3:5], brim=8, beard=True),
    "scout": Person(FAIR, AMBER[4:6], BLUE[3:5], LEAF[1]),
    "wader": Person(FAIR, WOOD[1:3], RED[3:5], FAIR[1], hat=SAND[3:6:2], brim=8),
}


def stamp(canvas: Canvas, pattern: str, left: int, top: int, colours: dict[str, Colour]) -> None:
    for row, line in enumerate(pattern.split()):
        for column, letter in enumerate(line):
            if letter != ".":
                canvas.dot(left + column, top + row, colours[letter])


def draw_person(person: Person, facing: str, frame: int) -> Canvas:
    """Frames 0 and 2 stand; 1 and 3 stride."""
    canvas = Canvas(24, 40, (12, 34))
    towards_camera, mirrored = facing in ("+x", "+y"), facing in ("+y", "-x")
    stride = (0, 1, 0, -1)[frame]
    bob = abs(stride)
    colours = {"e": INK, "b": WOOD[1], "B": AMBER[4] if towards_camera else WOOD[1]}
    for letter, (dim, lit) in (("h", person.hair), ("s", person.skin), ("c", person.clothes)):
        colours[letter], colours[letter.upper()] = dim, lit

    for hip, swing in ((1, -stride), (-3, stride)):
        foot_x, foot_y = hip + swing * 2, (swing if towards_camera else -swing) - 1
        canvas.fill(canvas.polygon([(hip, -8), (hip + 2, -8), (foot_x + 2, foot_y), (foot_x, foot_y)]), person.trousers)
        canvas.fill(canvas.rectangle(foot_x, foot_y - 1, 3, 2), WOOD[2])
    if person.pack and towards_camera:
        canvas.fill(canvas.rectangle(-8, bob - 19, 5, 10), WOOD[3])
    stamp(canvas, TORSO, -4, bob - 16, colours)
    if person.dress:
        stamp(canvas, SKIRT, -5, bob - 9, colours)
        canvas.fill(canvas.rectangle(-6, bob - 21, 4, 7), person.hair[0])
    for shoulder, swing in ((4, stride), (-6, -stride)):
        canvas.fill(canvas.rectangle(shoulder, bob - 15, 2, 5 + swing), person.clothes[shoulder < 0])
        canvas.fill(canvas.rectangle(shoulder + swing, bob - 10 + swing, 2, 2), person.skin[1])
    stamp(canvas, HEAD_FRONT if towards_camera else HEAD_BACK, -5, bob - 25, colours)
    if person.pack and not towards_camera:
        canvas.shade(canvas.rectangle(-6, bob - 17, 7, 9), WOOD, 3.0 + (canvas.y < bob - 13))
    if person.beard and towards_camera:
        canvas.fill(canvas.ellipse(1, bob - 16.5, 3.6, 2.2), person.hair[1])
    if person.hat:
        crown = canvas.ellipse(0, bob - 23, 5.4, 5) & (canvas.y < bob - 22)
        canvas.fill(canvas.ellipse(0.5, bob - 22.5, max(person.brim, 5.5), 1.8), person.hat[0])
        canvas.shade(crown & (canvas.y < bob - 23), person.hat, (canvas.x < 2) * 1.0)

    if mirrored:
        canvas.mirror()
    canvas.outline()
    canvas.contact_shadow(10, 1)
    return canvas


def pictures() -> dict[str, Canvas]:
    return {name: sheet([[draw_person(person, facing, frame) for frame in range(FRAMES)] for facing in FACINGS])
            for name, person in PEOPLE.items()}
