"""Which pixels of the island's buildings give light of their own."""

import numpy as np

from buildings import cottage, lighthouse
from drawing import FRAMES, Canvas, Mask, sheet
from palette import AMBER, LINEN, Ramp, colour
from props import campfire


def mask_of(picture: Canvas, glowing: Mask) -> Canvas:
    mask = Canvas(picture.width, picture.height)
    mask.fill(glowing, colour("ffffff"))
    return mask


def coloured(picture: Canvas, colours: Ramp) -> Mask:
    """Whatever their alpha is."""
    return np.asarray(np.any([(picture.pixels[..., :3] == each[:3]).all(axis=2) for each in colours], axis=0))


def pictures() -> dict[str, Canvas]:
    flame = (*AMBER[2:], LINEN[5])
    house, tower = cottage(), lighthouse()
    return {
        "cottage_unlit": mask_of(house, coloured(house, AMBER[4:])),
        "lighthouse_unlit": mask_of(tower, coloured(tower, flame) & ((abs(tower.y + 122) < 13) | ~tower.opaque())),
        "campfire_unlit": sheet([[mask_of(fire, coloured(fire, flame)) for fire in map(campfire, range(FRAMES))]]),
    }
