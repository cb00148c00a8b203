"""Reads saved edits by docs/saved-edits-format.md, and shares no code with laige."""

import io
import struct
from typing import Any

from second_reader import checksum, expect, leb128, take

# A field is a name and a type. After a type, * makes a list, a number makes that many, and ? makes it optional.
RECORDS = {
    "edits": "names:bytes* scene:name tiles:name* tilemaps:tilemap* objects:objects?",
    "tilemap": "name:name tint:colour? blocks:block*",
    "block": "corner:signed2 size:number2 tiles:bytes? heights:bytes? tints:bytes? slopes:bytes?",
    "objects": "own:member* spawned:spawned*",
    "spawned": "prefab:name? name:name? type:name? changes:changes members:member*? on_ground:bool? layer:signed?",
    "member": "key:key changes:changes",
    "key": "name:name unique:bool within:bool type:name at:float2 in_world:float2 alone:bool z:float sprite:name "
           "place:number tiled_id:signed?",
    "changes": "place:place? style:style? properties:property*? shown:bool? removed:bool?",
    "place": "at:double3 footing:number",
    "property": "name:name flag:bool? whole:signed? real:double? text:name?",
    "style": "sprite:name? clip:name? frame:number? tint:colour? direction:float2? flip_x:bool? played:signed? "
             "flip_y:bool? layer:signed? scale:float2? radians:float? blend:number? facing:number? material:name? "
             "part:number*? key:number*? pickable:bool? silhouette:colour? hidden_in_fog:bool?",
}
Fields = dict[str, Any]


def signed(number: int) -> int:
    return -(number + 1) // 2 if number % 2 else number // 2


def colour(number: int) -> list[int]:
    return list((number ^ 0xFFFFFFFF).to_bytes(4, "little"))


def body_of(data: bytes, version: int) -> io.BytesIO:
    expect(data[:12], b"\x89LEDIT\r\n" + struct.pack("<I", version))
    expect(data[-8:], struct.pack("<Q", checksum(data[:-8])))
    return io.BytesIO(data[12:-8])


def format_1(data: bytes) -> tuple[int, list[list[int]]]:
    """The map digest, and for each cell its tilemap, x, y, tile entry, height, red, green, blue and alpha."""
    stream = body_of(data, 1)
    digest, count = take(stream, "QQ")
    cells = [take(stream, "IhhIh4B") for _ in range(count)]
    order = [(tilemap, y, x) for tilemap, x, y, *_ in cells]
    expect([order, stream.read()], [sorted(set(order)), b""])
    return digest, cells


class Format2:
    """Records are dicts that lack the fields which were left out, and names come looked up."""

    def __init__(self, data: bytes) -> None:
        self.stream = body_of(data, 2)
        self.names: list[bytes] = []
        self.fields_met: set[str] = set()
        self.kinds_of_run_met: set[int] = set()
        self.edits = self._record("edits")
        expect(self.stream.read(), b"")

    def _record(self, kind: str) -> Fields:
        present, found = leb128(self.stream), {}
        for name, form in (field.split(":") for field in RECORDS[kind].split()):
            if form.endswith("?"):
                present, is_there = divmod(present, 2)
                if not is_there:
                    continue
            found[name] = self._value(form.rstrip("?"))
            self.fields_met.add(f"{kind}.{name}")
            if name == "names":
                self.names = found[name]
        expect(present, 0)
        return found

    def _value(self, form: str) -> Any:
        if form[-1] in "*23":
            return [self._value(form[:-1]) for _ in range(leb128(self.stream) if form[-1] == "*" else int(form[-1]))]
        if form in RECORDS:
            return self._record(form)
        number = leb128(self.stream)
        if form in ("float", "double"):
            return struct.unpack(f"<{form[0]}", number.to_bytes(struct.calcsize(form[0]), "big"))[0]
        if form == "name":
            return self.names[number].decode()
        if form == "bytes":
            return self.stream.read(number)
        if form == "bool":
            return [False, True][number]
        if form == "colour":
            return colour(number)
        return signed(number) if form == "signed" else number

    def _plane(self, data: bytes, width: int, height: int) -> list[int]:
        stream = io.BytesIO(data)
        numbers: list[int] = []
        while len(numbers) < width * height:
            less_one, kind = divmod(leb128(stream), 4)
            self.kinds_of_run_met.add(kind)
            shared = leb128(stream) if kind == 1 else 0
            for _ in range(less_one + 1):
                numbers.append(numbers[-width] if kind == 2 else shared if kind == 1 else leb128(stream))
        expect([len(numbers), stream.read()], [width * height, b""])
        return numbers

    def cells(self, tilemap: Fields) -> dict[tuple[int, int], Fields]:
        """What changed in each cell, by its planes' names."""
        meanings: dict[str, Any] = {"tiles": lambda n: None if n == 1 else self.edits["tiles"][n - 2],
                                    "heights": lambda n: signed(n - 1), "tints": colour,
                                    "slopes": lambda n: f"{n - 1:04}"}
        found: dict[tuple[int, int], Fields] = {}
        for block in tilemap["blocks"]:
            (left, top), (width, height) = block["corner"], block["size"]
            for plane in meanings.keys() & block.keys():
                for i, number in enumerate(self._plane(block[plane], width, height)):
                    if number:
                        found.setdefault((left + i % width, top + i // width), {})[plane] = meanings[plane](number)
        return found
