"""What the runtime brings into a game."""

import re

from shipping_case import ShippingCase

# Debian's zstd brings 90 KiB of decoders for its formats from before 1.0.
BUDGET = 800 * 1024
# The object files of what only some games use, and for each a symbol that is only there.
OPTIONAL = {
    "save": "World::save_edits", "restore": "World::restore_edits", "snapshot": "World::snapshot",
    "object_spawning": "Objects::spawn", "object_areas": "Objects::in_area", "terrain_rects": "World::write_cells",
    "text": "Frame::add_text", "screen_list": "Frame::add_on_screen", "area_picker": "Frame::pick_all",
    "saved_edits": "saved::decode", "saved_runs": "saved::encode_runs", "saved_names": "saved::name_in_pack",
    "save_objects": "saved::save_objects", "restore_objects": "saved::prepare_objects",
    "object_keys": "saved::ObjectKeys::find", "bounds": "World::bounds", "tilemap_extent": "World::extent",
    "sculpting": "World::raise_land", "surface_height": "World::surface_height",
}


class Footprint(ShippingCase):
    def setUp(self) -> None:
        super().setUp()
        prefix = self.install()
        self.archives = [next(prefix.rglob(f"liblaige_{part}.a")) for part in ("runtime", "core", "formats")]
        listing = self.call("nm", "--print-file-name", "--extern-only", "--defined-only", "--quiet", *self.archives)
        # Weak symbols are templates and inline functions, which may be defined twice.
        self.symbols: list[tuple[str, str]] = re.findall(r"\.a:([^:]+):\w+ [BCDRT] (\S+)", listing)

    def test_no_symbol_can_clash(self) -> None:
        self.assertGreater(len(self.symbols), 500)
        self.assertEqual([name for _, name in self.symbols if not re.match("laige_|_Z[A-Z]*5laige", name)], [])

    def link(self, left_out: list[str]) -> tuple[str, int]:
        """The symbols and the added bytes of a program that uses all of the runtime but those object files."""
        self.write("main.cpp", "#include <string>\nint main(int, char** words) { return std::stoi(words[0]); }\n")
        self.call("g++", "-O2", "-c", "main.cpp")
        self.call("g++", "main.o", "-o", "without")
        used = [name for member, name in self.symbols if name.startswith("_Z") and member.split(".")[0] not in left_out]
        self.call("g++", "main.o", "-o", "with", *(f"-Wl,--require-defined={name}" for name in used), *self.archives,
                  "-l:libzstd.a")
        linked = self.call("nm", "--demangle", "with")
        self.call("strip", "with", "without")
        return linked, (self.folder / "with").stat().st_size - (self.folder / "without").stat().st_size

    def test_what_every_game_links_is_small(self) -> None:
        linked, added = self.link(["pack_writer", *OPTIONAL])
        for name in ("ZSTD_decompress", "laige::Renderer::draw", "laige::World::edit"):
            self.assertTrue(name in linked, name)
        self.assertEqual([name for name in OPTIONAL.values() if f"laige::{name}" in linked], [])
        print(f"The runtime adds {added / 1024:.0f} KiB.")
        self.assertLess(added, BUDGET)

    def test_all_of_it_needs_no_other_library(self) -> None:
        linked, added = self.link(["pack_writer"])
        needed = re.findall(r"NEEDED.*\[(.*?)\.so", self.call("readelf", "--dynamic", "with"))
        self.assertLessEqual(set(needed), {"libstdc++", "libm", "libgcc_s", "libc"})
        self.assertEqual([name for name in OPTIONAL.values() if f"laige::{name}" not in linked], [])
        self.assertEqual(re.findall(r"ZSTD_compress\w*|PackEncoder|YAML::|stbi_|pugi::|FT_|glfw|dlopen", linked), [])
        print(f"With all that is optional, it adds {added / 1024:.0f} KiB.")
