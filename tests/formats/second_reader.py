"""Reads packs by docs/pack-format.md, and shares no code with laige."""

import io
import math
import struct
from collections import Counter
from types import SimpleNamespace as Record
from typing import Any

import xxhash
import zstandard

NONE = 0xFFFFFFFF

# A field is a name and a struct code, a part, "text", or "@TAG" for a range of that table.
PARTS = {
    "blob": "offset:Q size:I",
    "glyph": "code_point:I frame:I advance:f",
    "turned": "frame:I mirrored:? fits:?",
    "light": "given:? ambient:4B towards:3f sun:4B fog:B fog_corner:2i fog_width:H fog_levels:@FOGL",
    "particles": "capacity:I seed:I warm_up:I math:B",
    "camera": "given:? center:2d zoom:d zoom_range:2d bounds:4d smoothing:d snap:d follow:I shake_pixels:f "
              "shake_ticks:I",
    "appearance": "sprite:I clip:I frame:I material:I phase:i direction:2f scale:2f radians:f tint:4B key:I has_key:? "
                  "layer:h blend:B facing:B flip:2?",
}
TABLES = {
    "TEXS": "pages:@PAGE size:2H filter:B extrusion:B",
    "PAGE": "pixels:blob coverage:blob",
    "FRAM": "texture:H page:H at:2H size:2H trim:2h pivot:2f footprint:3f block_top:2h",
    "SCEN": "name:text tiles:@TILE sprites:@SPRT tilemaps:@TMAP objects:@OBJS parallax:@PLAX emitters:@EMIT "
            "materials:@MATL layers:@LAYR properties:@PROP x_axis:2d y_axis:2d step:d background:4B rule:B "
            "chunk_shift:B tick_rate:H particles:particles camera:camera digest:Q",
    "TILE": "name:text properties:@PROP steps:@TSTP loops:?",
    "TSTP": "end:q look:I",
    "LOOK": "top:I picture:I ground_picture:I walls:2I meets:? opaque:?",
    "SPRT": "name:text cels:@CELS clips:@CLIP default_clip:I",
    "CELS": "frame:I",
    "CLIP": "name:text tracks:@TRAK loops:?",
    "TRAK": "steps:@STEP mirrored:?",
    "STEP": "end:q frame:I",
    "TMAP": "name:text properties:@PROP chunks:@CHNK tint:4B lift:f layer:h base:h kind:B flags:B",
    "CHNK": "at:2h heights:2h tiles:H raised:H block:blob checksum:Q",
    "OBJS": "name:text type:text properties:@PROP parent:I parallax:I at:3f on_ground:? size:2f points:@PNTS "
            "path:@PNTS speed:f playback:B outline:B visible:? look:appearance",
    "PNTS": "at:3f distance:f",
    "PROP": "name:text text:text bits:8s kind:B",
    "PLAX": "name:text frame:I tilemap:I layer:i factor:2d center:2d offset:2d size:2d scale:d repeat:2? uv:2d "
            "scroll:2d tint:4B blend:B visible:?",
    "EMIT": "name:text sprite:I at:3d on_ground:? spread:2d velocity:6d life:2i size:2d rate:d burst:I burst_at:I "
            "burst_every:I fade_ticks:i layer:i tint:4B blend:B enabled:?",
    "LAYR": "name:text layer:h",
    "MATL": "name:text source:text parameters:@PARM margin:B",
    "PARM": "name:text value:4f count:B",
}
# The tables that format 2 adds, and the fields that it appends.
FORMAT_2 = {
    "SCEN": "joins:@JOIN variant_art:@VART fonts:@FONT prefabs:@PRFB renames:@RNAM centred:? turn:i cut:d "
            "relief:f may_turn:? light:light",
    "TILE": "slope:4B lamp:I",
    "OBJS": "silhouette:4B hidden_in_fog:? lamp:I",
    "TMAP": "height_without_ground:h highest_rise:B",
    "JOIN": "tile:I others:@JWTH cases:@JCAS every_tile:? heights:B case_of:256B",
    "JWTH": "tile:I",
    "JCAS": "variants:@VRNT",
    "VRNT": "art:I share:H",
    "VART": TABLES["TILE"] + " slope:4B lamp:I",
    "FONT": "name:text glyphs:@GLYF kernings:@KERN missing:glyph ascent:f line_height:f",
    "GLYF": PARTS["glyph"],
    "KERN": "pair:2I amount:f",
    "PRFB": "name:text objects:@POBJ",
    "POBJ": TABLES["OBJS"] + " silhouette:4B hidden_in_fog:? lamp:I",
    "RNAM": "name:text now:text kind:B",
    "BOXS": "low:3f high:3f",
    "HMAP": "levels:blob size:2H lowest:f unit:f",
    "SHAP": "frame:I height_map:I boxes:@BOXS",
    "TURN": "frame:I first:turned second:turned third:turned",
    "LAMP": "at:3f radius:f colour:4B intensity:f flicker:f seed:I shadows:?",
    "UNLT": "frame:I mask:I",
    "FOGL": "level:B",
}


def expect(got: object, want: object) -> None:
    if got != want:
        raise ValueError(f"found {got!r} where {want!r} belongs")


def checksum(data: bytes) -> int:
    return int(xxhash.xxh3_64_intdigest(data))


def take(stream: io.BytesIO, code: str) -> Any:
    values = struct.unpack("<" + code, stream.read(struct.calcsize("<" + code)))
    return values[0] if len(values) == 1 else list(values)


def leb128(stream: io.BytesIO) -> int:
    byte = stream.read(1)[0]
    return byte if byte < 128 else byte - 128 + 128 * leb128(stream)


class Pack:
    """Checks the container at once. Records come with their texts and ranges looked up."""

    def __init__(self, data: bytes) -> None:
        stream = io.BytesIO(data)
        magic, version, count, file_size, head_sum = take(stream, "8sIIQQ")
        expect([magic, version in (1, 2), file_size], [b"\x89LAIGE\r\n", True, len(data)])
        added = FORMAT_2 if version == 2 else {}
        self.layouts = {tag: f"{TABLES.get(tag, '')} {added.get(tag, '')}" for tag in TABLES | added}
        end = 32 + 32 * count
        expect(head_sum, checksum(data[:24] + bytes(8) + data[32:end]))
        self.sections: dict[str, bytes] = {}
        self.record_sizes: dict[str, int] = {}
        for _ in range(count):
            tag, flags, record_size, offset, size, section_sum = take(stream, "4sHHQQQ")
            tag = tag.decode()
            expect([offset, size % record_size, tag in self.sections], [end, 0, False])
            expect(tag in [*self.layouts, "STRS", "PIXL", "BLKS"] or flags & 1, True)
            end += size if tag == "BLKS" else (size + 15) // 16 * 16
            expect(section_sum, 0 if tag == "BLKS" else checksum(data[offset:end]))
            self.sections[tag], self.record_sizes[tag] = data[offset:offset + size], record_size
        expect(end, len(data))

    def table(self, tag: str) -> list[Record]:
        return [self.record(tag, i) for i in range(len(self.sections[tag]) // self.record_sizes[tag])]

    def record(self, tag: str, index: int) -> Record:
        """`unread` counts the bytes after the documented fields."""
        size = self.record_sizes[tag]
        stream = io.BytesIO(self.sections[tag][index * size:(index + 1) * size])
        return Record(**vars(self._fields(stream, self.layouts[tag])), index=index, unread=len(stream.read()))

    def _fields(self, stream: io.BytesIO, layout: str) -> Record:
        return Record(**{name: self._value(stream, kind) for name, kind in (f.split(":") for f in layout.split())})

    def _value(self, stream: io.BytesIO, kind: str) -> Any:
        if kind in PARTS:
            return self._fields(stream, PARTS[kind])
        if kind != "text" and kind[0] != "@":
            return take(stream, kind)
        first, count = take(stream, "II")
        if kind == "text":
            return self.sections["STRS"][first:first + count].decode()
        return [self.record(kind[1:], first + i) for i in range(count)]

    def _stored(self, tag: str, blob: Record) -> bytes:
        return self.sections[tag][blob.offset:blob.offset + blob.size]

    def _decoded(self, tag: str, blob: Record, size: int) -> bytes:
        data = zstandard.ZstdDecompressor().stream_reader(self._stored(tag, blob), read_across_frames=True).read()
        expect(len(data), size)
        return bytes(data)

    def texel(self, frame_index: int, x: int, y: int) -> tuple[list[int], int]:
        """The colour and coverage at (x, y) of the untrimmed picture."""
        frame = self.record("FRAM", frame_index)
        x, y = x - frame.trim[0], y - frame.trim[1]
        if not (0 <= x < frame.size[0] and 0 <= y < frame.size[1]):
            return [0, 0, 0, 0], 0
        texture = self.record("TEXS", frame.texture)
        page, (width, height) = texture.pages[frame.page], texture.size
        pixels = self._decoded("PIXL", page.pixels, 4 * width * height)
        coverage = self._decoded("PIXL", page.coverage, (width * height + 3) // 4)
        i = (frame.at[1] + y) * width + frame.at[0] + x
        return list(pixels[4 * i:4 * i + 4]), coverage[i // 4] >> 2 * (i % 4) & 3

    def unlit_share(self, frame_index: int, x: int, y: int) -> int:
        """From 0 to 255, at (x, y) of the untrimmed picture."""
        for unlit in self.table("UNLT"):
            if unlit.frame == frame_index:
                return 255 if unlit.mask == NONE else self.texel(unlit.mask, x, y)[0][1]
        return 0

    def _block(self, scene: Record, tilemap: Record, chunk: Record) -> bytes:
        expect(chunk.checksum, checksum(self._stored("BLKS", chunk.block)))
        cell_size = 18 if vars(tilemap).get("highest_rise") else 14
        return self._decoded("BLKS", chunk.block, cell_size << 2 * scene.chunk_shift)

    def slopes(self, scene: Record, tilemap: Record) -> dict[tuple[int, int], list[int]]:
        """Those that are not level."""
        side, found = 1 << scene.chunk_shift, {}
        for chunk in tilemap.chunks:
            for i, rises in enumerate(struct.iter_unpack("4B", self._block(scene, tilemap, chunk)[14 * side * side:])):
                if any(rises):
                    found[chunk.at[0] * side + i % side, chunk.at[1] * side + i // side] = list(rises)
        return found

    def heights(self, shape: Record) -> list[float]:
        """Of each texel of the shape's frame, row by row."""
        plane = self.record("HMAP", shape.height_map)
        levels = self._decoded("PIXL", plane.levels, 2 * plane.size[0] * plane.size[1])
        return [plane.lowest + plane.unit * level for level, in struct.iter_unpack("<H", levels)]

    def cells(self, scene: Record, tilemap: Record) -> dict[tuple[int, int], tuple[str | None, int]]:
        """The tile's name and the height of each cell that has either. Checks all keys and the chunks' summaries."""
        side, found = 1 << scene.chunk_shift, {}
        for chunk in tilemap.chunks:
            stream = io.BytesIO(self._block(scene, tilemap, chunk))
            tiles, keys, qs, heights = (take(stream, f"{side * side}{code}") for code in "IIih")
            for i, (tile, height) in enumerate(zip(tiles, heights)):
                x, y = chunk.at[0] * side + i % side, chunk.at[1] * side + i // side
                expect([keys[i], qs[i]], list(key_and_q(scene, tilemap.layer, x + 0.5, y + 0.5, height)))
                if tile or height:
                    found[x, y] = (scene.tiles[tile - 1].name if tile else None, height)
            used = [height for tile, height in zip(tiles, heights) if tile]
            expect([chunk.tiles, chunk.raised], [len(used), sum(height != 0 for height in used)])
            if used or chunk.heights != [2047, -2047]:
                expect(chunk.heights, [min(used, default=0), max(used, default=0)])
        return found

    def check_tallies(self) -> None:
        """Compares the tallies with the chunks' own cells."""
        stream = io.BytesIO(self.sections["TALY"])
        for scene in self.table("SCEN"):
            side, half = 1 << scene.chunk_shift, 1 << scene.chunk_shift - 1
            for tilemap, chunk in ((tilemap, chunk) for tilemap in scene.tilemaps for chunk in tilemap.chunks):
                block = io.BytesIO(self._block(scene, tilemap, chunk))
                tiles, _, _, heights = (take(block, f"{side * side}{code}") for code in "IIih")
                for quarter in range(4):
                    cells = [i for i, tile in enumerate(tiles)
                             if tile and i % side // half + 2 * (i // side // half) == quarter]
                    counts = {leb128(stream): leb128(stream) for _ in range(leb128(stream))}
                    expect(counts, Counter(tiles[i] for i in cells))
                    expect(leb128(stream), sum(heights[i] + 2047 for i in cells))
        expect(stream.read(), b"")

    def check_layouts(self) -> None:
        """The page accounts for all the bytes of each table."""
        for tag in self.layouts.keys() & self.sections.keys():
            expect([tag, {record.unread for record in self.table(tag)} - {0}], [tag, set()])

    def map_digest(self, scene: Record) -> int:
        def name(record: Record) -> bytes:
            return struct.pack("<I", len(record.name.encode())) + bytes(record.name.encode())

        count = 1 << 2 * scene.chunk_shift
        data = name(scene) + struct.pack("<BII", scene.chunk_shift, len(scene.tiles), len(scene.tilemaps))
        data += b"".join(map(name, scene.tiles))
        for tilemap in scene.tilemaps:
            data += name(tilemap) + struct.pack("<B?I", tilemap.kind, tilemap.flags & 1, len(tilemap.chunks))
            for chunk in tilemap.chunks:
                block = self._block(scene, tilemap, chunk)
                data += struct.pack("<hhQ", *chunk.at, checksum(block[:4 * count] + block[12 * count:14 * count]))
        return checksum(data)


def key_and_q(scene: Record, layer: int, x: float, y: float, z: int) -> tuple[int, int]:
    row = x + y if scene.x_axis[1] else y
    q = int(math.copysign(math.floor(abs(row) * 16 + 0.5), row))
    return (layer + 512) << 22 | q - 16 * (z if scene.rule == 1 else 0) + (1 << 21), q


def properties(owner: Record) -> dict[str, object]:
    return {p.name: [None, any(p.bits), *struct.unpack("<q", p.bits), *struct.unpack("<d", p.bits), p.text][p.kind]
            for p in owner.properties}
