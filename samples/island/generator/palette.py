"""Every colour of the island. A ramp runs from cool shadow to warm light."""

Colour = tuple[int, int, int, int]
Ramp = tuple[Colour, ...]


def colour(code: str, alpha: int = 255) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return red, green, blue, alpha


def ramp(codes: str) -> Ramp:
    return tuple(colour(code) for code in codes.split())


def faded(base: Colour, alpha: int) -> Colour:
    return base[0], base[1], base[2], alpha


GRASS = ramp("24503f 376e42 4f8a42 62994a 74aa4a 86b84f a3ca58 cde276")
LEAF = ramp("1b3a3c 24503f 376e42 549440 86b84f bfdc68")
PINE = ramp("172c38 1b4044 245a4b 357754 559a5c 8cbf6c")
AMBER = ramp("51293a 8a3b36 bf5a32 e58735 f7b548 ffe083")
BLOSSOM = ramp("5a3152 8f4668 c46683 e88fa0 f9bcbc ffe6dc")
ROCK = ramp("33283d 4b384a 654852 825c57 a27760 c19770 dfba8a")
STONE = ramp("33283d 524d63 736d7e 99909a beb4ae e2d9c6")
SAND = ramp("a27760 c19770 d9b77f e9cf93 f3dea4 fff0c4")
WOOD = ramp("33283d 573638 7d4d3a a66c42 c9914f e6b86e")
RED = ramp("51293a 7e2f3e ac3f3f d35a44 ec8152 f8ab6e")
BLUE = ramp("1f2748 28396b 33569a 4479bd 6ba3d9 a5d0ec")
LINEN = ramp("6a6485 918ba3 b9b1bb dfd3c6 f5ead0 fffaea")
SEA = ramp("16466b 184f74 1a5b7f 1d6b8b 227f98 2b95a3 3dacad 5fc4b6 8edabf")
REFLECTION = ramp("16466b 1b4e75 225880 2b638b 366f96 437ca1 528aac")
CLOUD = (colour("9cd2ff", 90), colour("c0e4ff", 120), colour("e2f4ff", 150), colour("ffffff", 176))
FOAM = colour("f2fcf0")
INK = colour("2a2136")
SHADOW = colour("16203f", 72)
CLEAR = colour("000000", 0)
