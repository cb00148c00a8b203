"""A game outside the checkout builds and runs with laige, however it gets it."""

import re
import shutil
from pathlib import Path

from shipping_case import BUILD, REPOSITORY, ShippingCase

GAME_OUTPUT = "top 0 200 0\nwall 150 90 30\nbackground 0 0 128\nsquare 255 255 0\nzstd\n"
CLANG = ["-DCMAKE_C_COMPILER=clang-19", "-DCMAKE_CXX_COMPILER=clang++-19"]
GCC = ["-DCMAKE_C_COMPILER=gcc", "-DCMAKE_CXX_COMPILER=g++"]


class Consumers(ShippingCase):
    def configure_game(self, *flags: str) -> None:
        shutil.copytree(Path(__file__).parent / "game", self.folder / "game", dirs_exist_ok=True)
        self.paint("game/top.png", (0, 200, 0))
        self.paint("game/side.png", (150, 90, 30))
        self.call("cmake", "-S", "game", "-B", "build", "-DZSTD_KIND=static", *flags)

    def check_game(self, *flags: str) -> Path:
        """Ships the game, and runs it there. Gives the laige program that the game's build used."""
        self.configure_game(*flags)
        self.assertNotIn("warning", self.call("cmake", "--build", "build", "--parallel", "2"))
        shipped = self.folder / "shipped"
        shipped.mkdir()
        for name in ["game", "server", "server.bin"] + ([] if "-DEMBED=EMBED" in flags else ["game.bin"]):
            shutil.move(self.folder / "build" / name, shipped)
        shutil.rmtree(self.folder / "game")
        self.assertIn(GAME_OUTPUT, self.call(shipped / "game"))
        self.assertEqual(self.call(shipped / "server"), "height 2\n")
        needed = re.findall(r"NEEDED.*\[(.*?)\.so", self.call("readelf", "--dynamic", shipped / "server"))
        self.assertLessEqual(set(needed), {"libstdc++", "libm", "libgcc_s", "libc"})
        return Path((self.folder / "build/program.txt").read_text())

    def package(self, generator: str, pattern: str) -> Path:
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", "packages")
        return next((self.folder / "packages").glob(pattern))

    def test_install(self) -> None:
        prefix = self.install()
        for name in ("LICENSE", "README.md", "docs/scene.schema.json", "docs/shipping.md", "licences/runtime/zstd.txt"):
            self.assertTrue((prefix / "share/laige" / name).is_file(), name)
        program = self.check_game(f"-DCMAKE_PREFIX_PATH={prefix}", *GCC, "-GUnix Makefiles")
        self.assertEqual(program, prefix / "bin/laige")

    def test_tarball(self) -> None:
        prefix = self.folder / "moved here"
        prefix.mkdir()
        self.call("tar", "-xf", self.package("TGZ", "*.tar.gz"), "-C", prefix, "--strip-components=1")
        for path in prefix.rglob("*.cmake"):
            self.assertNotIn(str(REPOSITORY), path.read_text(), path)
        program = self.check_game(f"-DCMAKE_PREFIX_PATH={prefix}", *GCC, "-GNinja", "-DCMAKE_BUILD_TYPE=Release",
                                  "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON", "-DGLAD_FLAGS=--mx", "-DEMBED=EMBED")
        self.assertEqual(program, prefix / "bin/laige")

    def test_deb(self) -> None:
        deb = self.package("DEB", "*.deb")
        self.call("dpkg-deb", "--extract", deb, "root")
        prefix = self.folder / "root/usr"
        program = self.check_game(f"-DCMAKE_PREFIX_PATH={prefix}", *CLANG, "-GUnix Makefiles", "-DZSTD_KIND=shared",
                                  "-DCMAKE_BUILD_TYPE=Debug", "-DEMBED=EMBED")
        self.assertEqual(program, prefix / "bin/laige")

        # Every file that the program loads, or that the headers include, comes with the package or with a compiler.
        loaded = self.call("env", "LD_DEBUG=files", program, "render", "shipped/server.bin")
        headers = self.call("g++", "-std=c++20", "-M", "-I", prefix / "include", prefix / "include/laige/laige.hpp")
        files = re.findall(r"calling init: (/\S+)", loaded) + re.findall(r"(?<= )/usr/\S+", headers)
        self.assertTrue(any("_dri" in file or "gallium" in file for file in files))
        files.append(self.call("g++", "-print-file-name=libGL.so.1").strip())  # which the viewer loads
        files.append(self.call("g++", "-print-file-name=libzstd.a").strip())  # which a game links
        depends = self.call("dpkg-deb", "--field", deb, "Depends")
        self.assertEqual(self.owners(files) - self.with_dependencies(depends + ", g++"), set())

    def owners(self, files: list[str]) -> set[str]:
        # A package may list a file under /lib or under /usr/lib.
        patterns = {re.sub("^(/usr)?/lib", "*/lib", str(Path(file).resolve())) for file in files}
        return {line.split(":")[0] for line in self.call("dpkg-query", "--search", *patterns).splitlines()}

    def with_dependencies(self, depends: str) -> set[str]:
        listing = self.call("dpkg-query", "--show", "--showformat=${Package} ${Depends}, ${Pre-Depends}\n")
        needs = dict(line.split(" ", 1) for line in listing.splitlines())
        found: set[str] = set()
        waiting = [depends]
        while waiting:
            names = set(re.findall(r"(?:^|[,|] )([a-z0-9][^\s,:]+)", waiting.pop())) - found
            found |= names
            waiting += [needs.get(name, "") for name in names]
        return found

    def repository_url(self) -> str:
        """A repository of the sources as they are now, committed or not."""
        copy = self.folder / "repository"
        shutil.copytree(REPOSITORY, copy, ignore=lambda folder, names: [
            name for name in names if name.startswith(".") or (Path(folder, name) / "CMakeCache.txt").exists()])
        self.call("git", "init", "--initial-branch=main", cwd=copy)
        self.call("git", "add", ".", cwd=copy)
        self.call("git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false", "commit", "-m.",
                  cwd=copy)
        return copy.as_uri()

    def test_a_sub_project_is_quiet(self) -> None:
        unwanted = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("hwy", "GTest", "SDL2")]
        self.configure_game(f"-DFROM_GIT={self.repository_url()}", "-GUnix Makefiles", *unwanted)
        cache = (self.folder / "build/CMakeCache.txt").read_text()
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", cache)
        self.assertNotRegex(cache, r"\nCPACK_|\nCMAKE_PROJECT_VERSION:STATIC=.")
        self.assertIn("Total Tests: 0", self.call("ctest", "--test-dir", "build", "--show-only"))
        flags = list((self.folder / "build/_deps").rglob("flags.make"))
        self.assertGreater(len(flags), 4)
        for path in flags:
            self.assertRegex(path.parent.name, r"^laige(_\w+)?\.dir$")
            self.assertNotRegex(path.parent.name, "bench|test|fuzz")
            self.assertNotIn("-Werror", path.read_text())
        self.assertIn("CXX_FLAGS = -Wall -Wextra -Werror -std=gnu++20\n",
                      (self.folder / "build/CMakeFiles/game.dir/flags.make").read_text())
        self.call("cmake", "--install", "build", "--prefix", "installed")
        self.assertFalse((self.folder / "installed").exists())

    def test_the_core_alone_needs_nothing_of_the_renderer_or_the_tools(self) -> None:
        self.call("cmake", "-S", REPOSITORY, "-B", "build", "-GNinja", "-DLAIGE_BUILD_RENDERER=OFF")
        cache = (self.folder / "build/CMakeCache.txt").read_text()
        self.assertEqual(set(re.findall(r"^([\w-]+?)(?:_INCLUDE)?_DIR:PATH", cache, re.MULTILINE)),
                         {"glm", "tl-expected", "xxHash", "zstd"})
        self.assertNotIn("GLAD", cache)

    def test_git_with_clang_which_bakes_the_same_bytes(self) -> None:
        program = self.check_game(f"-DFROM_GIT={self.repository_url()}", *CLANG, "-GNinja",
                                  "-DCMAKE_BUILD_TYPE=Release", "-DGLAD_FLAGS=--mx")
        self.assertIn("clang version", self.call("readelf", "--string-dump=.comment", program))
        scenes = [path for path in (REPOSITORY / "samples").rglob("*.yaml") if ".edits" not in path.name]
        self.assertGreater(len(scenes), 3)
        for scene in scenes:
            self.assertTrue(self.baked(scene, program=program) == self.baked(scene), scene)
