"""A font of capitals, five pixels square, as a BMFont. Small letters share their pictures."""

from drawing import Canvas, moved, sheet
from palette import INK, LINEN

WIDTH, HEIGHT, ADVANCE = 7, 8, 6

# Each band is a line of characters, and five rows of their pixels.
GLYPHS = """
A     B     C     D     E     F     G     H     I     J     K     L     M     N     O
.###. ####. .#### ####. ##### ##### .#### #...# .###. ...## #...# #.... #...# #...# .###.
#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ....# #..#. #.... ##.## ##..# #...#
##### ####. #.... #...# ####. ####. #..## ##### ..#.. ....# ###.. #.... #.#.# #.#.# #...#
#...# #...# #.... #...# #.... #.... #...# #...# ..#.. #...# #..#. #.... #...# #..## #...#
#...# ####. .#### ####. ##### #.... .###. #...# .###. .###. #...# ##### #...# #...# .###.

P     Q     R     S     T     U     V     W     X     Y     Z     .     ,     :     !
####. .###. ####. .#### ##### #...# #...# #...# #...# #...# ##### ..... ..... ..... .#...
#...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#. ..... ..... .#... .#...
####. #.#.# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#.. ..... ..... ..... .#...
#.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## .#.#. ..#.. .#... ..... .#... .#... .....
#.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. ##### .#... #.... ..... .#...

0     1     2     3     4     5     6     7     8     9     -     '
.###. ..#.. ####. ####. #..#. ##### .###. ##### .###. .###. ..... ..#..
#..## .##.. ....# ....# #..#. #.... #.... ....# #...# #...# ..... ..#..
#.#.# ..#.. .###. .###. ##### ####. ####. ...#. .###. .#### .###. .....
##..# ..#.. #.... ....# ...#. ....# #...# ..#.. #...# ....# ..... .....
.###. .###. ##### ####. ...#. ####. .###. ..#.. .###. .###. ..... .....
"""


def letter(rows: list[str]) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT, (1, 1))
    for y, row in enumerate(rows):
        for x, pixel in enumerate(row):
            if pixel == "#":
                canvas.dot(x, y, LINEN[5])
    body = canvas.opaque()
    for right in (-1, 0, 1):
        for down in (-1, 0, 1, 2):
            canvas.fill(moved(body, right, down) & ~body, INK)
    return canvas


def glyphs() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {" ": []}
    for band in GLYPHS.strip().split("\n\n"):
        for character, *rows in zip(*(line.split() for line in band.splitlines())):
            found[character] = rows
    return found


def page() -> Canvas:
    return sheet([[letter(rows) for rows in glyphs().values()]])


def bmfont(page_file: str) -> str:
    characters = [f"char id={ord(character)} x={place * WIDTH} y=0 width={WIDTH} height={HEIGHT} xoffset=0 yoffset=0 "
                  f"xadvance={ADVANCE} page=0 chnl=15\n"
                  for place, capital in enumerate(glyphs()) for character in sorted({capital, capital.lower()})]
    return (f'info face="Starfall" size={HEIGHT} unicode=1\n'
            f"common lineHeight={HEIGHT} base=6 scaleW={len(glyphs()) * WIDTH} scaleH={HEIGHT} pages=1\n"
            f'page id=0 file="{page_file}"\nchars count={len(characters)}\n' + "".join(characters))
