"""Checks what second_reader.py and second_edits_reader.py find in the frozen files and a fresh bake.

Usage: check_second_reader.py LAIGE
"""

import math
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace as Record
from typing import Any

import yaml  # type: ignore[import]
from PIL import Image

from second_edits_reader import RECORDS, Format2, format_1
from second_reader import FORMAT_2, NONE, TABLES, Pack, expect, key_and_q, properties

FROZEN = Path(__file__).parent / "frozen"
SCENES = ["field", "cave", "colony", "night"]  # Format 1 has the first two.
ENUMS = {
    "blend": ["alpha", "additive"],
    "facing": ["camera", "ground"],
    "kind": ["ground", "overlay", "upright", "water"],
    "math": ["float", "fixed"],
    "outline": ["point", "rectangle", "ellipse", "polygon", "polyline"],
}
Source = dict[str, Any]


def same(record: Record, source: Source, keys: str) -> None:
    """Compares those of the keys that the source states with the fields of the same names."""
    for key in set(keys.split()) & set(source):
        want = source[key]
        if key in ENUMS:
            want = ENUMS[key].index(want)
        elif key in ("tint", "background"):
            want = list(bytes.fromhex(want[1:].ljust(8, "f")))
        elif key in ("bounds", "velocity"):
            want = want[0] + want[1]
        expect([key, properties(record) if key == "properties" else getattr(record, key)], [key, want])


def name_at(records: list[Record], index: int) -> str | None:
    return None if index == NONE else str(records[index].name)


def check_picture(pack: Pack, frame: int, source: Source, number: int = 0) -> None:
    art = Image.open(FROZEN / source.get("top", source.get("image"))).convert("RGBA")
    left, top, *size = source.get("rect", [0, 0, *art.size])
    width, height = source.get("grid", size)
    for y in range(height):
        for x in range(width):
            *colour, alpha = art.getpixel((left + number * width + x, top + y))
            coverage = 2 if alpha >= 253 else int(2 * alpha >= 255)
            expect(pack.texel(frame, x, y), ([round(c * alpha / 255) for c in colour] + [alpha], coverage))
    same(pack.record("FRAM", frame), source, "pivot footprint")


def check_ends(steps: list[Record], ticks: int | list[int]) -> None:
    durations = ticks if isinstance(ticks, list) else [ticks] * len(steps)
    expect([step.end for step in steps], [1000 * sum(durations[:i + 1]) for i in range(len(durations))])


def check_tile(pack: Pack, tile: Record, source: Source) -> None:
    same(tile, source, "properties")
    if "ticks" in source:
        check_ends(tile.steps, source["ticks"])
    for step, number in zip(tile.steps, source.get("frames", [0]), strict=True):
        look = pack.record("LOOK", step.look)
        if "top" in source:
            check_picture(pack, look.top, source, number)
        elif pack.record("TEXS", pack.record("FRAM", look.picture).texture).filter == 0:
            check_picture(pack, look.picture, source)
        else:  # Under `linear` the edge of a block grows, so only its middle is known.
            x, y = pack.record("FRAM", look.picture).pivot
            expect([look.top, pack.texel(look.picture, int(x), int(y))], [NONE, ([130, 130, 140, 255], 2)])
        for wall, side in zip(look.walls, source.get("side", [])):
            check_picture(pack, wall, side)


def check_sprite(pack: Pack, sprite: Record, source: Source) -> None:
    expect(len(sprite.cels), source["rect"][2] // source.get("grid", source["rect"][2:])[0])
    for number, cel in enumerate(sprite.cels):
        check_picture(pack, cel.frame, source, number)
    clips = source.get("clips", {"": source} if "ticks" in source else {})
    expect([clip.name for clip in sprite.clips], list(clips))
    expect(name_at(pack.table("CLIP"), sprite.default_clip), "" if "" in clips else None)
    for clip, want in zip(sprite.clips, clips.values()):
        expect(clip.loops, want.get("mode") != "once")
        ways = [want["directions"][way] for way in ("+x", "+y", "-x", "-y")] if "directions" in want else None
        for track, frames in zip(clip.tracks, ways or [want["frames"]], strict=True):
            expect(track.mirrored, "mirror" in frames)
            numbers = want["directions"][frames["mirror"]] if track.mirrored else frames
            expect([step.frame for step in track.steps], [sprite.cels[number].frame for number in numbers])
            check_ends(track.steps, want["ticks"])


def check_tilemap(pack: Pack, scene: Record, tilemap: Record, source: Source) -> None:
    same(tilemap, source, "name kind layer base lift tint properties")
    expect(tilemap.flags, ("heights" not in source) + 8 * (not source.get("visible", True)))
    (left, top), want = source["origin"], {}
    for y, row in enumerate(source["cells"]):
        for x, tile in enumerate(row.split()):
            if tile != ".":
                want[left + x, top + y] = (tile, int(str(source.get("heights", [0])[y]).split()[x]))
    expect(pack.cells(scene, tilemap), want)


def check_object(pack: Pack, scene: Record, thing: Record, source: Source) -> None:
    look, at = thing.look, [*source["at"], 0][:3]
    same(thing, source, "name type size outline visible properties")
    same(look, source, "frame phase direction scale tint layer blend facing")
    expect([thing.at, thing.on_ground], [at, len(source["at"]) == 2])
    expect(look.flip, [source.get("flip_x", False), source.get("flip_y", False)])
    expect(round(math.degrees(look.radians)), source.get("rotation", 0))
    x, y = source.get("sort_at", [0, 0])
    expect(look.has_key and look.key, "sort_at" in source and key_and_q(scene, look.layer, x, y, 0)[0])
    for key, records, index in [("sprite", pack.table("SPRT"), look.sprite), ("clip", pack.table("CLIP"), look.clip),
                                ("material", pack.table("MATL"), look.material),
                                ("parent", scene.objects, thing.parent), ("parallax", scene.parallax, thing.parallax)]:
        expect(name_at(records, index), source.get(key))
    expect([[p.at[0] + at[0], p.at[1] + at[1]] for p in thing.points], source.get("points", []))
    if path := source.get("path"):
        expect([[a + b for a, b in zip(p.at, at)] for p in thing.path], [at, *path["points"]])
        expect([p.distance for p in thing.path], [0, math.dist(at, path["points"][0])])
        expect([thing.speed, ["loop", "once", "ping_pong"][thing.playback]], [path["speed"], path["mode"]])


def check_settings(scene: Record, source: Source) -> None:
    same(scene, source, "background tick_rate properties")
    projection, camera = source["projection"], source["camera"]
    width, height = projection.get("tile", [0, 0])
    axes = projection.get("axes", {"x": [width / 2, height / 2], "y": [-width / 2, height / 2]})
    expect([scene.x_axis, scene.y_axis, scene.step], [axes["x"], axes["y"], projection.get("step", axes["y"][1])])
    expect([scene.rule, 1 << scene.chunk_shift], [source.get("depth") == "screen_row", source.get("chunk_size", 16)])
    same(scene.particles, source.get("particles", {}), "capacity seed math warm_up")
    same(scene.camera, camera, "center zoom zoom_range bounds smoothing snap")
    expect([scene.camera.given, name_at(scene.objects, scene.camera.follow)], [True, camera["follow"]])
    expect([scene.camera.shake_pixels, scene.camera.shake_ticks], list(camera.get("shake", {0: 0, 1: 0}).values()))


def check_effects(pack: Pack, scene: Record, source: Source) -> None:
    for layer, want in zip(scene.parallax, source["parallax"], strict=True):
        same(layer, want, "name layer factor center offset size scale uv scroll tint blend visible")
        expect(layer.repeat, [want.get("repeat") == axis for axis in "xy"])
        expect(name_at(scene.tilemaps, layer.tilemap), want.get("tilemap"))
        if "image" in want:
            check_picture(pack, layer.frame, want)
    for emitter, want in zip(scene.emitters, source.get("emitters", []), strict=True):
        same(emitter, want, "name spread velocity life size rate burst burst_at burst_every fade_ticks layer tint "
                            "blend enabled")
        expect([emitter.at, emitter.on_ground], [[*want["at"], 0][:3], len(want["at"]) == 2])
        expect(name_at(pack.table("SPRT"), emitter.sprite), want["sprite"])
    for material, (name, want) in zip(scene.materials, source.get("materials", {}).items(), strict=True):
        expect([material.name, material.source, material.margin], [name, want["code"], want["margin"]])
        expect({p.name: p.value[:p.count] if p.count > 1 else p.value[0] for p in material.parameters},
               want["parameters"])


def check_scene(pack: Pack, scene: Record, source: Source) -> None:
    check_settings(scene, source)
    check_effects(pack, scene, source)
    for key, check in [("tiles", check_tile), ("sprites", check_sprite)]:
        for record, (name, want) in zip(getattr(scene, key), source[key].items(), strict=True):
            expect(record.name, name)
            check(pack, record, want)
    texture = pack.record("TEXS", pack.record("FRAM", scene.sprites[0].cels[0].frame).texture)
    expect(["nearest", "linear"][texture.filter], source.get("filter", "nearest"))
    for tilemap, want in zip(scene.tilemaps, source["tilemaps"], strict=True):
        check_tilemap(pack, scene, tilemap, want)
    expect({layer.name: layer.layer for layer in scene.layers}, {t.name: t.layer for t in scene.tilemaps})
    objects = []
    for want in source["objects"]:
        objects += [want] + [child | {"name": f"{want['name']}.{child['name']}", "parent": want["name"]}
                             for child in source["prefabs"].get(want.get("prefab"), [])]
    for thing, want in zip(scene.objects, objects, strict=True):
        check_object(pack, scene, thing, want)
    expect(scene.digest, pack.map_digest(scene))


def check_format_1(pack: Pack) -> None:
    expect([tag for tag in TABLES if not pack.table(tag)], [])
    pack.check_layouts()
    for scene, name in zip(pack.table("SCEN")[:2], SCENES[:2], strict=True):
        expect(scene.name, name)
        check_scene(pack, scene, yaml.safe_load((FROZEN / f"{name}.yaml").read_bytes()))
    digest, cells = format_1((FROZEN / "edits-1.bin").read_bytes())
    expect(digest, pack.record("SCEN", 0).digest)
    white = [255] * 4
    expect(cells, [[0, -1, 0, 2, 0, 255, 128, 64, 200], [0, 0, 0, 3, 0, *white], [0, 2, 0, 0, 1, *white],
                   [0, 1, 1, 1, 3, *white], [0, -30, 17, 4, -4, *white], [1, 1, 1, 2, 0, *white]])


def check_town() -> None:
    pack = Pack((FROZEN / "pack-1-town.bin").read_bytes())
    scene = pack.record("SCEN", 0)
    expect([scene.x_axis, scene.y_axis, scene.tilemaps[0].flags], [[8, 0], [0, 8], 2 + 4])
    expect(sorted(pack.cells(scene, scene.tilemaps[0])), [(0, 0), (0, 1), (1, 0), (1, 1)])
    expect(sorted(len(texture.pages) for texture in pack.table("TEXS")), [1, 2])
    vane = yaml.safe_load((FROZEN / "town.yaml").read_bytes())["sprites"]["vane"]
    for number, track in zip(range(8), scene.sprites[0].clips[0].tracks, strict=True):
        check_picture(pack, track.steps[0].frame, vane, number)
    expect([pack.texel(scene.parallax[0].frame, 0, y)[0] for y in (0, 299)], [[90, 60, 30, 255], [30, 60, 90, 255]])


def check_colony(pack: Pack, scene: Record) -> None:
    join, = scene.joins
    expect([join.tile, [other.tile for other in join.others], join.every_tile, join.heights], [1, [0, NONE], False, 2])
    for neighbours, case in enumerate(join.case_of):
        piece = sum(neighbours >> 2 * side & 1 and 1 << side for side in range(4))
        want = [[15, 49151], [16, 65535]] if piece == 15 else [[piece, 65535]]
        for variant, (number, share) in zip(join.cases[case].variants, want, strict=True):
            expect(variant.share, share)
            if neighbours & 0xAA == 0:
                top = pack.record("LOOK", scene.variant_art[variant.art].steps[0].look).top
                check_picture(pack, top, {"top": "art.png", "rect": [0, 0, 17, 2], "grid": [1, 2]}, number)
    prefab, = scene.prefabs
    expect([prefab.name, [[o.name, o.parent, o.at] for o in prefab.objects]],
           ["farm", [["", NONE, [0, 0, 0]], ["gate", 0, [2, 1, 0]]]])
    expect([[r.kind, r.name, r.now] for r in scene.renames], [[1, "path", "road"], [6, "hut", "farm"]])
    font, = scene.fonts
    expect([font.name, font.ascent, font.line_height], ["tiny", 5, 7])
    expect([[g.code_point, g.frame == NONE, g.advance] for g in font.glyphs], [[32, True, 2], [65, False, 4]])
    expect([[k.pair, k.amount] for k in font.kernings], [[[65, 65], -1]])
    expect([scene.centred, scene.tilemaps[0].chunks], [False, []])
    expect([scene.turn, scene.cut, scene.relief, scene.may_turn], [3, 4.5, 2, True])
    expect([prefab.objects[1].silhouette, scene.tiles[2].slope], [[1, 2, 3, 4], [0, 1, 1, 0]])
    expect([scene.tilemaps[1].highest_rise, pack.slopes(scene, scene.tilemaps[1])], [3, {(1, 0): [0, 2, 3, 0]}])
    shapes = {shape.frame: shape for shape in pack.table("SHAP")}
    wall = pack.record("LOOK", scene.tiles[3].steps[0].look).picture
    turned, = (turn.first.frame for turn in pack.table("TURN") if turn.frame == wall)
    expect([[box.low, box.high] for frame in (wall, turned) for box in shapes[frame].boxes],
           [[[-0.5, -0.5, 0], [0.5, -0.25, 2]], [[0.25, -0.5, 0], [0.5, 0.5, 2]]])
    heights = pack.heights(shapes[wall])
    expect([round(min(heights), 1), round(max(heights), 1)], [0, 2])


def check_night(pack: Pack, scene: Record) -> None:
    light = scene.light
    expect([light.given, light.ambient, light.towards, light.sun],
           [True, [64, 64, 128, 255], [-1, 0.5, 2], [64, 32, 0, 255]])
    expect([light.fog, light.fog_corner, light.fog_width, [cell.level for cell in light.fog_levels]],
           [200, [-1, 0], 3, [0, 255, 128, 7, 255, 255]])
    wolf, rock, _, beacon = scene.objects
    lamp = pack.record("LAMP", beacon.lamp)
    expect([beacon.at, lamp.at, lamp.radius, lamp.colour, lamp.intensity, lamp.flicker, lamp.seed, lamp.shadows],
           [[20, 21, 3], [0, 0, 0], 6, [255, 208, 144, 255], 1.5, 0.25, 0, False])
    expect([pack.record("LAMP", owner.lamp).at for owner in (wolf, scene.tiles[2], scene.prefabs[0].objects[1])],
           [[0, 0, 0.5], [0.25, 0.75, 2], [0, 0, 1]])
    expect([wolf.hidden_in_fog, rock.hidden_in_fog, rock.lamp, scene.tiles[0].lamp], [True, False, NONE, NONE])
    expect([pack.unlit_share(pack.record("LOOK", tile.steps[0].look).top, 1, 1) for tile in scene.tiles], [0, 255, 0])
    glow, hut = Image.open(FROZEN / "glow.png"), scene.sprites[1].cels[0].frame
    expect([pack.unlit_share(hut, x, y) for y in range(14) for x in range(16)],
           list(glow.crop((32, 0, 48, 14)).getdata()))


def check_format_2(pack: Pack) -> None:
    check_format_1(pack)
    pack.check_tallies()
    expect([tag for tag in FORMAT_2 if not pack.table(tag)], [])
    expect([scene.light.given for scene in pack.table("SCEN")], [False, False, False, True])
    check_colony(pack, pack.record("SCEN", 2))
    check_night(pack, pack.record("SCEN", 3))


def check_edits_2() -> None:
    """Against what was done to night.yaml's world, which frozen_2_test.cpp expects too."""
    saved = Format2((FROZEN / "edits-2.bin").read_bytes())
    land, = saved.edits["tilemaps"]
    expect([saved.edits["scene"], land["name"], land["tint"]], ["night", "land", [250, 240, 230, 220]])
    expect(saved.cells(land), {
        (0, 0): {"tiles": "sand", "heights": -3, "tints": [1, 2, 3, 4], "slopes": "0120"}, (1, 0): {"tiles": None},
        **{(x - 40, y + 16): {"tiles": "turf", "heights": 1 + x if x < 4 else 9} for x in range(8) for y in range(8)}})
    wolf, rock, owl = saved.edits["objects"]["own"]
    expect([wolf["key"]["name"], wolf["changes"]["place"], wolf["changes"]["shown"]],
           ["wolf", {"at": [1.5, -2, 3], "footing": 2}, False])
    expect(sorted(wolf["changes"]["properties"], key=str),
           [{"name": "age", "whole": -7}, {"name": "cry", "text": "åuu"}, {"name": "speed", "real": 0.25},
            {"name": "tame"}, {"name": "wild", "flag": True}])
    expect(rock, {"key": {"name": "", "unique": False, "within": False, "type": "rock", "at": [12, 2],
                          "in_world": [12, 2], "alone": True, "z": 0, "sprite": "hut", "place": 0, "tiled_id": 7},
                  "changes": {"removed": True}})
    expect(list(owl["changes"]["style"].values()),
           ["pawn", "bow", 3, [9, 8, 7, 6], [0, -1], True, 5, True, -2, [2, 3], 0.5, 2, 1, "dim", [1, 2, 3, 4], [12345],
            False, [5, 4, 3, 2], True])
    base, = saved.edits["objects"]["spawned"]
    expect([base[key] for key in ("prefab", "name", "type", "on_ground", "layer")], ["camp", "base", "home", True, 1])
    expect([[member["key"]["name"], member["changes"]] for member in base["members"]], [["tent", {"shown": False}]])
    every_field = {f"{kind}.{field.split(':')[0]}" for kind, fields in RECORDS.items() for field in fields.split()}
    expect([every_field - saved.fields_met, saved.kinds_of_run_met], [set(), {0, 1, 2}])


def main() -> None:
    check_format_1(Pack((FROZEN / "pack-1.bin").read_bytes()))
    check_town()
    check_format_2(Pack((FROZEN / "pack-2.bin").read_bytes()))
    check_edits_2()
    with tempfile.TemporaryDirectory() as folder:
        fresh = Path(folder) / "fresh.bin"
        subprocess.run([sys.argv[1], "bake", *(FROZEN / f"{name}.yaml" for name in SCENES), "-o", fresh], check=True)
        check_format_2(Pack(fresh.read_bytes()))


if __name__ == "__main__":
    main()
