"""Draws the frames of each kind of joining set, for joins.md."""

from pathlib import Path

from PIL import Image, ImageDraw

SIDES = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
EDGES, CORNERS = 0x55, 0xAA
COLUMNS, WIDTH, HEIGHT = 8, 88, 56


def pieces(bits_that_count: int) -> list[int]:
    def joined(near: int) -> int:
        edges = near & EDGES
        return edges | (near & (edges << 1) & (edges >> 1 | edges << 7))

    return sorted({joined(near) & bits_that_count for near in range(256)})


def draw_set(bits_that_count: int) -> Image.Image:
    frames = pieces(bits_that_count)
    picture = Image.new("RGB", (COLUMNS * WIDTH, -(-len(frames) // COLUMNS) * HEIGHT), "white")
    pen = ImageDraw.Draw(picture)
    for frame, piece in enumerate(frames):
        left, top = frame % COLUMNS * WIDTH, frame // COLUMNS * HEIGHT
        pen.text((left + 6, top + 6), str(frame), fill="black")
        parts = {side: bool(piece >> bit & 1) for bit, side in enumerate(SIDES)} | {(0, 0): bool(bits_that_count & 1)}
        for (x, y), is_joined in parts.items():
            across, down = left + WIDTH // 2 + (x - y) * 12, top + 32 + (x + y) * 6
            diamond = [(across - 12, down), (across, down - 6), (across + 12, down), (across, down + 6)]
            pen.polygon(diamond, fill="#f7b548" if is_joined else "#33569a")
    return picture


if __name__ == "__main__":
    for name, bits in (("edges", EDGES), ("corners", CORNERS), ("blob", EDGES | CORNERS)):
        draw_set(bits).save(Path(__file__).with_name(f"join_{name}.png"), optimize=True)
