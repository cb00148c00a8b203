"""Each public C++ function, field and enumerator is used by the C API, or is listed in not_in_c.txt with a reason."""

import json
import subprocess
import unittest
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parents[2]
PUBLIC = [REPOSITORY / "formats/include", REPOSITORY / "runtime/include"]
NEEDS_A_COUNTERPART = {"FunctionDecl", "CXXMethodDecl", "CXXConversionDecl", "FieldDecl", "EnumConstantDecl"}
SCOPES = {"NamespaceDecl", "CXXRecordDecl", "EnumDecl"}
TEMPLATES = {"ClassTemplateDecl", "FunctionTemplateDecl", "FriendDecl"}

Node = dict[str, Any]


def parse() -> list[Node]:
    """Clang's tree of all that has laige in its name, with the public headers and the C API as one unit."""
    files = [path for folder in PUBLIC for path in sorted(folder.rglob("*.hpp"))]
    files += sorted(REPOSITORY.glob("capi/*.cpp"))
    version = [f"-DLAIGE_PROJECT_{part}=LAIGE_VERSION_{part}" for part in ("MAJOR", "MINOR", "PATCH")]
    folders = [f"-I{folder}" for folder in (*PUBLIC, REPOSITORY / "formats", REPOSITORY / "runtime")]
    dump = subprocess.run(
        ["clang++-19", "-std=c++20", "-fsyntax-only", "-w", *version, *folders, f"-I{REPOSITORY}/capi/include",
         "-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=laige", "-xc++", "-"],
        input="".join(f'#include "{path}"\n' for path in files), stdout=subprocess.PIPE, text=True, check=True).stdout
    file = ""

    def with_file(node: Node) -> Node:
        """Clang names a place's file only when it differs from the last."""
        nonlocal file
        if "offset" in node:
            file = node.setdefault("file", file)
        node.pop("range", None)
        return node

    nodes: list[Node] = json.loads("[" + dump.replace("\n}\n{", "\n},{") + "]", object_hook=with_file)
    return nodes


def place_of(node: Node) -> tuple[Path, int]:
    """A template's members are at the same place in all its instances."""
    place = node.get("loc", {})
    place = place.get("expansionLoc", place)
    return Path(place.get("file", "")), place.get("offset", 0)


def descendants(node: Node) -> Iterator[Node]:
    yield node
    for child in node.get("inner", []):
        yield from descendants(child)


def public_members(node: Node, scope: str = "") -> Iterator[tuple[str, Node]]:
    if node.get("isImplicit") or node.get("explicitlyDefaulted") or node.get("explicitlyDeleted"):
        return
    name = scope + node.get("name", "")
    if node["kind"] in NEEDS_A_COUNTERPART:
        yield name.removeprefix("laige::"), node
    elif node["kind"] in SCOPES | TEMPLATES:
        is_public = node.get("tagUsed") != "class"
        for child in node.get("inner", []):
            if child["kind"] == "AccessSpecDecl":
                is_public = child["access"] == "public"
            elif is_public:
                yield from public_members(child, name + "::" if node["kind"] in SCOPES else scope)


def unused_members() -> set[str]:
    """Each as HEADER:NAME. Overloads count one by one."""
    nodes = parse()
    headers = [node for node in nodes if any(place_of(node)[0].is_relative_to(folder) for folder in PUBLIC)]
    layer = [node for node in nodes if place_of(node)[0].parent == REPOSITORY / "capi"]
    mentioned = {each.get("referencedMemberDecl") or each.get("referencedDecl", {}).get("id")
                 for node in layer for each in descendants(node)} - {None}
    used = {place_of(each) for node in headers for each in descendants(node) if each.get("id") in mentioned}
    return {f"{place_of(member)[0].name}:{name}"
            for node in headers for name, member in public_members(node) if place_of(member) not in used}


class Coverage(unittest.TestCase):
    maxDiff = None

    def test_the_c_api_uses_all_that_is_not_listed(self) -> None:
        patterns: list[str] = []
        for line in Path(__file__).with_name("not_in_c.txt").read_text().splitlines():
            if line and not line.startswith("#"):
                names, reason = line.split(" -- ")
                self.assertTrue(reason.strip())
                header, members = names.split(":", 1)
                patterns += [f"{header}:{member}" for member in members.split()]
        unused = unused_members()
        self.assertEqual(sorted(name for name in unused if not any(fnmatchcase(name, each) for each in patterns)), [],
                         "give these a counterpart in capi/, or a line in not_in_c.txt")
        self.assertEqual([each for each in patterns if not any(fnmatchcase(name, each) for name in unused)], [],
                         "take these out of not_in_c.txt")
