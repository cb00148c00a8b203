"""Checks that docs/scene.schema.json and the scene reader agree. Usage: check_schema.py PATH_TO_LAIGE

Every place that the schema describes is given trial values, each in a scene of its own, and laige's answer is
compared with the schema's. One launch reads many scenes.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jsonschema
import yaml  # type: ignore[import]

REPOSITORY = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((REPOSITORY / "docs/scene.schema.json").read_text(encoding="utf-8"))
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)

Node = dict[str, Any]
STRANGE = "zzzzzzzzzzzz"  # Far from every real name, so that laige lists them all and does not guess.
HOLE = "@hole@"
SCENES_A_LAUNCH = 100

# Errors about a value's own form. Those about its neighbours, or what it names, say nothing of the schema.
REFUSAL = re.compile(r"^'[^']*' (must be|has no value|lacks)|expected one of|is missing here|has version")
RELATION = re.compile(r"must be within 'zoom_range'|^'ticks' or 'ms' is missing|^unknown (prefab|clip|tile) ")

# Rules between keys and for names, which single values cannot probe. Each is added to BASE, which is sound.
BASE = "sprites: {s: {image: a.png, clips: {c: {frames: 0}}}}\n"
WRONG = [
    "tiles: {t: {top: a.png, image: a.png}}",
    "tiles: {t: {top: a.png, pivot: [0, 0]}}",
    "tiles: {t: {top: a.png, ticks: 1, ms: 1}}",
    "tiles: {t: {top: a.png, frame: 0, ticks: 1}}",
    "tiles: {.: {top: a.png}}",
    "projection: {tile: [64, 32], tile_width: 64}",
    "projection: {preset: dimetric, axes: {x: [32, 16], y: [-32, 16]}}",
    "background: '#fff'",
    "materials: {m: {code: x, file: a.glsl}}",
    "materials: {m: {code: x, parameters: {seconds: 1}}}",
    "parallax: [{name: p, repeat: true}]",
    "parallax: [{image: a.png, size: [1, 1], scale: 2}]",
    "objects: [{sprite: s}]",
    "objects: [{name: o, at: [0, 0], frame: 0}]",
    "objects: [{sprite: s, at: [0, 0], frame: 0, clip: c}]",
    "prefabs: {p: [{sprite: s, sort_at: [0, 0]}]}",
    "emitters: [{sprite: s, at: [0, 0]}]",
    "camera: {x-note: 1}",
]


@dataclass
class Probe:
    place: str
    scene: Any  # With HOLE where the value goes.
    value: Any
    valid: bool
    names: set[str] | None = None  # What laige must list, if the value is a strange key or choice.

    def text(self) -> str:
        """The value is alone on line 2."""
        return json.dumps(self.scene).replace(json.dumps(HOLE), f"\n {json.dumps(self.value)}\n ")


def forms_of(node: Node) -> list[Node]:
    """The alternatives that a node allows, with references followed."""
    if "$ref" in node:
        return forms_of(SCHEMA["definitions"][node["$ref"].split("/")[-1]])
    if "allOf" in node:
        return [{**form, "required": form.get("required", []) + node.get("required", [])}
                for form in forms_of(node["allOf"][0])]
    if "anyOf" in node and "type" not in node:
        return [form for choice in node["anyOf"] for form in forms_of(choice)]
    return [node]


def has_type(form: Node, *names: str) -> bool:
    types = form.get("type", [])
    return any(name in names for name in ([types] if isinstance(types, str) else types))


def item_of(form: Node, index: int) -> Node:
    items = form["items"]
    node: Node = items[min(index, len(items) - 1)] if isinstance(items, list) else items
    return node


def list_of(form: Node, length: int) -> list[Any]:
    return [sample(item_of(form, index)) for index in range(length)]


def sample(node: Node) -> Any:
    """A small value that the node allows."""
    form = forms_of(node)[0]
    if "enum" in form or "examples" in form:
        return (form.get("enum") or form["examples"])[0]
    if has_type(form, "object"):
        keys = form.get("required", []) + form.get("anyOf", [{}])[0].get("required", [])
        return {key: sample(form["properties"][key]) for key in keys}
    if has_type(form, "array"):
        return list_of(form, form.get("maxItems", 1))
    if has_type(form, "string"):
        return "a.png"
    return True if has_type(form, "boolean") else max(form.get("minimum", 0), 0)


def fill(scene: Any, value: Any) -> Any:
    return json.loads(json.dumps(scene).replace(json.dumps(HOLE), json.dumps(value)))


def trial_values(form: Node) -> Iterator[Any]:
    """Values on both sides of each of the form's limits."""
    yield sample(form)
    yield from form.get("enum", []) + form.get("examples", [])
    if whole := [choice for choice in form.get("enum", []) if isinstance(choice, int)]:
        yield from range(-1, 2 * max(whole) + 2)
    if has_type(form, "number", "integer") and not has_type(form, "string"):
        yield from (-1e300, 1e300, sample(form) + 0.5)
        for key in ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"):
            if key in form:
                gap = 1 if has_type(form, "integer") else abs(form[key]) * 1e-6 or 1e-9
                yield from (form[key] - gap, form[key], form[key] + gap)
    if has_type(form, "array"):
        fewest, most = form.get("minItems", 0), form.get("maxItems", 4)
        yield from (list_of(form, length) for length in (max(fewest - 1, 0), fewest, most, most + 1))
    if has_type(form, "object"):
        whole_form = sample(form)
        yield from ({key: value for key, value in whole_form.items() if key != gone} for gone in whole_form)


def with_context(place: str, scene: Any, value: Any) -> Any:
    """Adds what the reader needs before it judges this place as the schema does."""
    if place.endswith(".clip"):
        scene = json.loads(json.dumps(scene).replace('"clip":', '"sprite": "s", "clip":'))
        return {**scene, "sprites": {"s": {"image": "a.png"}}}
    is_position = re.fullmatch(r"(objects|prefabs|lights).*(?<!lamp)\.(at|points\[0\])\[\d\]", place)
    if is_position and isinstance(value, (int, float)):
        return {**scene, "object_axes": "unity"}
    return scene


def probes_at(place: str, scene: Any, node: Node, siblings: list[Node]) -> Iterator[Probe]:
    """Probes a place and all below it. `siblings` are what a parent's other forms allow here."""
    forms = forms_of(node)
    validator = VALIDATOR.evolve(schema=node)
    values = [value for form in forms for value in trial_values(form)] + [None, {}]
    # The reader takes any scalar for text, where the schema may ask for a string.
    if not validator.is_valid(STRANGE):
        values += [True, 1]
    if not any(has_type(form, "array") for form in forms):
        values += [[1, 1], [1, 1, 1]]
    for value in {json.dumps(value): value for value in values}.values() if place else []:
        if not any(VALIDATOR.evolve(schema=other).is_valid(value) for other in siblings):
            yield Probe(place, with_context(place, scene, value), value, validator.is_valid(value))
    if place:
        choices = {choice for form in forms for choice in form.get("enum", []) if isinstance(choice, str)}
        # Beside true and false, laige's answer is prose and no list.
        listed = None if validator.is_valid(True) else choices
        yield Probe(place, scene, STRANGE, validator.is_valid(STRANGE), listed)
    for form in forms:
        if has_type(form, "object"):
            yield from probes_in_mapping(place, scene, form)
        if has_type(form, "array"):
            others = [item_of(other, 0) for other in forms if other is not form and has_type(other, "array")]
            for index in range(form.get("maxItems", 1)):
                items = sample(form)
                items[index] = HOLE
                yield from probes_at(f"{place}[{index}]", fill(scene, items), item_of(form, index), others)


def probes_in_mapping(place: str, scene: Any, form: Node) -> Iterator[Probe]:
    rest = form.get("additionalProperties", True)
    keys = form.get("properties", {})
    value = {**sample(form), STRANGE: sample(rest) if isinstance(rest, dict) else 0}
    yield Probe(place, scene, value, rest is not False, set(keys))
    for key, node in {**keys, **({"NAME": rest} if isinstance(rest, dict) else {})}.items():
        yield from probes_at(f"{place}.{key}".lstrip("."), fill(scene, {**sample(form), key: HOLE}), node, [])


def read_all(laige: Path, folder: Path, scenes: list[str]) -> list[list[tuple[int, str]]]:
    """The errors in each scene, as (line, message)."""
    shutil.copy(REPOSITORY / "samples/island/art/spark.png", folder / "a.png")
    (folder / "a.glsl").write_text("vec4 material(vec4 colour) { return colour; }\n")
    # One sure error, so that no pack is written.
    (folder / "stop.yaml").write_text(f"{STRANGE}: 0\n")
    errors: list[list[tuple[int, str]]] = []
    count = SCENES_A_LAUNCH
    while batch := scenes[len(errors):len(errors) + count]:
        names = [f"{index}.yaml" for index in range(len(batch))]
        for name, text in zip(names, batch):
            (folder / name).write_text(text)
        run = subprocess.run([laige, "bake", "stop.yaml", *names], cwd=folder, capture_output=True,
                             encoding="utf-8", errors="replace")
        if run.returncode != 1 or not re.search(r"^stop\.yaml:1:1: error", run.stderr, re.M) or "==ERROR" in run.stderr:
            sys.exit(f"laige gave status {run.returncode}:\n{run.stderr}")
        if count > 1 and re.search(r"^and \d+ more errors", run.stderr, re.M):
            count //= 2
            continue
        found: list[list[tuple[int, str]]] = [[] for _ in batch]
        for index, line, message in re.findall(r"^(\d+)\.yaml:(\d+):\d+: error: (.*)", run.stderr, re.M):
            found[int(index)].append((int(line), message))
        errors += found
        count = min(2 * count, SCENES_A_LAUNCH)
    return errors


def disagreement(probe: Probe, errors: list[tuple[int, str]]) -> str | None:
    # A null is reported at its key, and a rule for a whole pair at the pair: both on line 1.
    # Whether a font needs a size depends on its file.
    errors = [error for error in errors if not (probe.place.startswith("fonts") and "'size' is missing" in error[1])]
    refusals = [message for line, message in errors if REFUSAL.search(message) and not RELATION.search(message)
                and (line == 2 or probe.value is None or " must be " in message)]
    if probe.names is not None:
        lists = [message.partition("expected one of: ")[2] for message in refusals if STRANGE in message]
        listed = {name for names in lists if names for name in names.split(", ")}
        if listed != probe.names:
            return f"only laige has {sorted(listed - probe.names)}; only the schema has {sorted(probe.names - listed)}"
    if probe.valid and refusals:
        return f"the schema accepts {json.dumps(probe.value)}, and laige says: {refusals[0]}"
    if not probe.valid and not refusals:
        return f"the schema rejects {json.dumps(probe.value)}, and laige accepts it"
    return None


def sound_scenes(laige: Path, folder: Path) -> Iterator[tuple[str, str]]:
    subprocess.run([laige, "new", "new"], cwd=folder, check=True, capture_output=True)
    yield "laige new", (folder / "new/scene.yaml").read_text(encoding="utf-8")
    for path in sorted(REPOSITORY.glob("samples/**/*.yaml")):
        yield path.name, path.read_text(encoding="utf-8")
    for page in [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]:
        for example in re.findall(r"^ *```yaml\n(.*?)^ *```$", page.read_text(encoding="utf-8"), re.M | re.S):
            # A list is an edits file, and sheets.md shows one sprite by itself.
            if not example.startswith("- "):
                yield page.name, json.dumps({"sprites": load(example)}) if example.startswith("knight:") else example


def load(text: str) -> Any:
    """Through JSON, so that keys such as a tile's number are strings."""
    return json.loads(json.dumps(yaml.safe_load(text)))


def faults(laige: Path, folder: Path) -> Iterator[str]:
    probes = list(probes_at("", HOLE, SCHEMA, []))
    for probe, errors in zip(probes, read_all(laige, folder, [probe.text() for probe in probes])):
        if fault := disagreement(probe, errors):
            yield f"{probe.place or 'the scene'}: {fault}"
    sound = list(sound_scenes(laige, folder))
    for name, text in sound:
        for error in VALIDATOR.iter_errors(load(text)):
            yield f"{name}: the schema rejects {error.json_path}: {error.message}"
    scenes = [BASE] + [BASE + wrong for wrong in WRONG]
    for text, errors in zip(scenes, read_all(laige, folder, scenes)):
        for judge, accepts in ("laige", not errors), ("the schema", VALIDATOR.is_valid(load(text))):
            if accepts != (text == BASE):
                yield f"{judge} {'accepts' if accepts else 'rejects'} {text.splitlines()[-1]}"
    print(f"{len(probes)} probes, {len(sound)} sound scenes and {len(WRONG)} wrong ones")


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    VALIDATOR.check_schema(SCHEMA)
    with tempfile.TemporaryDirectory() as folder:
        found = list(dict.fromkeys(faults(Path(sys.argv[1]).resolve(), Path(folder))))
    print(*found, f"docs/scene.schema.json and laige {'disagree' if found else 'agree'}", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
