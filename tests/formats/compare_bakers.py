"""Bakes each scene with two laige programs. Fails unless the packs differ only in how zstd compressed them."""

import argparse
import io
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import zstandard
from second_reader import Pack

# These give the place, the size or the checksum of compressed bytes.
BLOBS = {"PAGE": ("PIXL", ["pixels", "coverage"]), "HMAP": ("PIXL", ["levels"]), "CHNK": ("BLKS", ["block"])}


def baked(program: str, scene: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        pack = Path(folder, "pack.bin")
        subprocess.run([program, "bake", scene, "-o", pack], check=True, stdout=subprocess.DEVNULL)
        return pack.read_bytes()


def decoded(stored: bytes, blob: SimpleNamespace) -> bytes:
    frames = io.BytesIO(stored[blob.offset:blob.offset + blob.size])
    return bytes(zstandard.ZstdDecompressor().stream_reader(frames, read_across_frames=True).read())


def contents(data: bytes) -> dict[str, object]:
    """Each section, with what a blob holds in place of the blob."""
    pack = Pack(data)
    sections: dict[str, object] = dict(pack.sections)
    for tag, (store, fields) in BLOBS.items():
        if tag in sections:
            sections[tag] = [
                vars(record) | {"checksum": 0} | {
                    field: decoded(pack.sections[store], getattr(record, field)) for field in fields}
                for record in pack.table(tag)]
        sections.pop(store, None)
    return sections


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--exact", action="store_true", help="fail on any difference")
    parser.add_argument("programs", nargs=2)
    parser.add_argument("scenes", nargs="+")
    arguments = parser.parse_args()
    failed = False
    for scene in arguments.scenes:
        first, second = (baked(program, scene) for program in arguments.programs)
        if first == second:
            print(f"{scene}: the same bytes")
            continue
        ours, theirs = contents(first), contents(second)
        differing = sorted(tag for tag in ours | theirs if ours.get(tag) != theirs.get(tag))
        print(f"{scene}: " + (f"differs in {' '.join(differing)}" if differing else "the same once decompressed"))
        failed = failed or arguments.exact or bool(differing)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
