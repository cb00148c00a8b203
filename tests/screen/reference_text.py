"""Draws one line with Pillow, on whole pixels: FONT SIZE SMOOTH TEXT OUT. Prints its width, ascent and descent."""

import math
import sys

from PIL import Image, ImageDraw, ImageFont

ORIGIN = (10, 60)
LARGE = 2048


def main(path: str, size: str, smooth: str, text: str, out: str) -> None:
    font = ImageFont.truetype(path, int(size), layout_engine=ImageFont.Layout.BASIC)
    # HarfBuzz gives the kerning, at a size where rounding hides none of it.
    shaper = ImageFont.truetype(path, LARGE, layout_engine=ImageFont.Layout.RAQM)
    image = Image.new("RGB", (900, 80))
    draw = ImageDraw.Draw(image)
    draw.fontmode = "L" if smooth == "true" else "1"
    pen = 0
    for letter, following in zip(text, text[1:] + "\u200b"):
        # Pillow misplaces a first letter that reaches left of its pen, so a space leads.
        start = ORIGIN[0] + pen - round(font.getlength(" ", draw.fontmode))
        draw.text((start, ORIGIN[1]), " " + letter, "white", font, anchor="ls")
        pair = letter + following
        kerning = shaper.getlength(pair, features=["-liga"]) - shaper.getlength(pair, features=["-liga", "-kern"])
        pen += round(font.getlength(letter, draw.fontmode))
        pen += int(math.copysign(math.floor(abs(kerning) * int(size) / LARGE + 0.5), kerning))
    image.save(out)
    print(pen, *font.getmetrics())


if __name__ == "__main__":
    main(*sys.argv[1:])
