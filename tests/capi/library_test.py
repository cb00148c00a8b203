"""The shared library as a binder meets it. LAIGE_LIBRARY names it."""

import ctypes
import os
import re
import sys
from typing import Any

from shipping_case import LAIGE, REPOSITORY, ShippingCase

LIBRARY = os.environ["LAIGE_LIBRARY"]
INCLUDE = REPOSITORY / "capi/include"
SAMPLE = REPOSITORY / "samples/python/raise_a_cell.py"
STRICT = ["-pedantic-errors", "-Wall", "-Wextra", "-Wconversion", "-Werror", "-fsyntax-only", f"-I{INCLUDE}"]


class Library(ShippingCase):
    def test_it_exports_the_headers_functions_and_nothing_else(self) -> None:
        self.call("gcc", "-fsyntax-only", "-aux-info", "declared.txt", "-xc", INCLUDE / "laige/laige.h")
        declared = set(re.findall(r"extern .*?(\w+) \(", (self.folder / "declared.txt").read_text()))
        exported = set(self.call("nm", "--dynamic", "--defined-only", "--just-symbols", LIBRARY).split())
        self.assertGreater(len(declared), 150)
        self.assertEqual(exported, declared)
        self.assertEqual([name for name in exported if not name.startswith("laige_")], [])

    def test_each_header_is_strict_c99_and_cpp(self) -> None:
        headers = sorted(INCLUDE.rglob("*.h"))
        self.call("gcc", "-std=c99", "-Wstrict-prototypes", *STRICT, "-xc", *headers)
        self.call("clang-19", "-std=c99", "-Wstrict-prototypes", *STRICT, "-xc", *headers)
        self.call("g++", "-std=c++11", *STRICT, "-xc++", INCLUDE / "laige/laige.h")

    def test_a_binder_needs_only_plain_structs(self) -> None:
        for header in INCLUDE.rglob("*.h"):
            code = re.sub("//.*", "", header.read_text())
            self.assertNotRegex(code, r"\b(union|bool|int|long|short|unsigned|inline|typedef enum)\b|: *\d", header)
            self.assertNotRegex(code, r"#define (?!LAIGE_(API|LINKAGE|(C_\w+_)?H)\b)", header)

    def test_the_python_sample(self) -> None:
        self.call(LAIGE, "bake", REPOSITORY / "samples/minimal/scene.yaml", "-o", "мир.bin")
        # A sanitized library needs its runtimes loaded before Python, which does not free all that it allocates.
        first = re.findall(r"=> (\S+/lib(?:asan|stdc\+\+)\.\S+)", self.call("ldd", LIBRARY))
        python = ["env", f"LD_PRELOAD={' '.join(sorted(first))}", "LSAN_OPTIONS=detect_leaks=0", sys.executable,
                  str(SAMPLE), LIBRARY]
        self.assertEqual(self.call(*python, "мир.bin"),
                         "before: the top of cell 3, 3 at height 0\nafter: the left wall of cell 4, 4 at height 4\n")
        self.assertIn("missing.bin", self.call(*python, "missing.bin", fails=True))

    def test_the_python_samples_structs_are_the_headers(self) -> None:
        sample: dict[str, Any] = {}
        exec(SAMPLE.read_text().split("\nif len(sys.argv)")[0], sample)
        checks = ["#include <laige/laige.h>"]
        for name, struct in (("version", "Version"), ("cell_edit", "CellEdit"), ("camera", "Camera"), ("hit", "Hit")):
            checks.append(f'_Static_assert(sizeof(laige_{name}) == {ctypes.sizeof(sample[struct])}, "{struct}");')
            for field, _ in sample[struct]._fields_:
                offset = getattr(sample[struct], field).offset
                checks.append(f'_Static_assert(offsetof(laige_{name}, {field}) == {offset}, "{struct}.{field}");')
        self.write("layout.c", "\n".join(checks) + "\n")
        self.call("gcc", "-std=c11", *STRICT, "layout.c")
