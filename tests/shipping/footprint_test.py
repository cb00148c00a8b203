"""What the runtime brings into a game."""

import re

from shipping_case import ShippingCase

# Debian's zstd brings 90 KiB of decoders for its formats from before 1.0.
BUDGET = 800 * 1024
# A symbol from each object file that only some games use.
OPTIONAL = [
    "World::save_edits", "World::restore_edits", "World::snapshot", "Objects::spawn", "Objects::in_area",
    "World::write_cells", "Frame::add_text", "Frame::add_on_screen", "Frame::pick_all", "saved::decode",
    "saved::encode_runs", "saved::name_in_pack", "saved::save_objects", "saved::prepare_objects",
    "saved::ObjectKeys::find", "World::bounds", "World::extent", "World::raise_land", "World::surface_height",
    "World::lighting", "World::visible_cells", "add_tile_casters",
]
BAKERS = "PackWriter::"


class Footprint(ShippingCase):
    def setUp(self) -> None:
        super().setUp()
        prefix = self.install()
        self.archives = [next(prefix.rglob(f"liblaige_{part}.a")) for part in ("runtime", "core", "formats")]
        # For each object file. Several have one name, since they are unity units.
        self.symbols = self.list_symbols()
        self.signatures = self.list_symbols("--demangle")

    def list_symbols(self, *flags: str) -> list[list[str]]:
        listing = self.call("nm", *flags, "--extern-only", "--defined-only", "--quiet", *self.archives)
        # Weak symbols are templates and inline functions, which may be defined twice.
        return [re.findall(r"^\w+ [BCDRT] (.+)", member, re.MULTILINE) for member in listing.split("\n\n")]

    def test_no_symbol_can_clash(self) -> None:
        names = [name for member in self.symbols for name in member]
        self.assertGreater(len(names), 500)
        self.assertEqual([name for name in names if not re.match("laige_|_Z[A-Z]*5laige", name)], [])

    def link(self, left_out: list[str]) -> tuple[str, int]:
        """The symbols and the added bytes of a program that uses all but those symbols' object files."""
        self.write("main.cpp", "#include <string>\nint main(int, char** words) { return std::stoi(words[0]); }\n")
        self.call("g++", "-std=c++20", "-O2", "-c", "main.cpp")
        self.call("g++", "main.o", "-o", "without")
        starts = tuple(f"laige::{name}" for name in left_out)
        used = [name for member, signatures in zip(self.symbols, self.signatures, strict=True)
                if not any(each.startswith(starts) for each in signatures) for name in member if name.startswith("_Z")]
        self.call("g++", "main.o", "-o", "with", *(f"-Wl,--require-defined={name}" for name in used), *self.archives,
                  "-l:libzstd.a")
        linked = self.call("nm", "--demangle", "with")
        self.call("strip", "with", "without")
        return linked, (self.folder / "with").stat().st_size - (self.folder / "without").stat().st_size

    def test_what_every_game_links_is_small(self) -> None:
        linked, added = self.link([BAKERS, *OPTIONAL])
        for name in ("ZSTD_decompress", "laige::Renderer::draw", "laige::World::edit"):
            self.assertTrue(name in linked, name)
        self.assertEqual([name for name in OPTIONAL if f"laige::{name}" in linked], [])
        print(f"The runtime adds {added / 1024:.0f} KiB.")
        self.assertLess(added, BUDGET)

    def test_all_of_it_needs_no_other_library(self) -> None:
        linked, added = self.link([BAKERS])
        needed = re.findall(r"NEEDED.*\[(.*?)\.so", self.call("readelf", "--dynamic", "with"))
        self.assertLessEqual(set(needed), {"libstdc++", "libm", "libgcc_s", "libc"})
        self.assertEqual([name for name in OPTIONAL if f"laige::{name}" not in linked], [])
        self.assertEqual(re.findall(r"ZSTD_compress\w*|PackEncoder|YAML::|stbi_|pugi::|FT_|glfw|dlopen", linked), [])
        print(f"With all that is optional, it adds {added / 1024:.0f} KiB.")
