"""laige.exe takes paths in any script, and writes what the Linux program writes."""

import json
import os
import pty
import select
import signal
import subprocess
from collections.abc import Callable

from PIL import Image
from wine_case import LINUX_LAIGE, PREFIX, SOURCE, WineCase, windows_path

VILLAGE = "деревня 🌲"


class Commands(WineCase):
    def setUp(self) -> None:
        super().setUp()
        self.call(LINUX_LAIGE, "new", VILLAGE)
        self.scene = f"{VILLAGE}/scene.yaml"

    def test_the_samples_bake_as_on_linux(self) -> None:
        for scene in ["samples/island/island.yaml", "samples/starfall/starfall.yaml", "tests/formats/frozen/town.yaml"]:
            with self.subTest(scene):
                self.call(*self.laige, "bake", windows_path(SOURCE / scene))
                self.assert_baked_as_on_linux("pack.bin", SOURCE / scene)

    def test_each_command_takes_any_script_and_writes_no_carriage_return(self) -> None:
        self.assertIn('laige view "κόσμος 2\\scene.yaml"', self.call(*self.laige, "new", "κόσμος 2"))
        self.assertEqual(self.read("κόσμος 2/scene.yaml"), self.read(self.scene))
        (self.folder / VILLAGE / "art/tree.png").rename(self.folder / VILLAGE / "art/木 é.png")
        self.change(self.scene, "art/tree.png", "art/木 é.png")
        self.assertRegex(self.call(*self.laige, "bake", f"{VILLAGE}\\*.yaml", "-o", "新\\عالم.bin"),
                         r"\A新\\عالم.bin: 1 scene, [^\r]*\n\Z")
        self.assert_baked_as_on_linux("新/عالم.bin", self.scene)
        for command in [["inspect", "--json"], ["pick", "--at", "250,150"], ["render", "-o", "그림.png"]]:
            with self.subTest(command[0]):
                self.assertEqual(self.call(*self.laige, *command, "新/عالم.bin"),
                                 self.call(LINUX_LAIGE, *command, "新/عالم.bin"))

    def test_the_island_is_drawn_as_on_linux(self) -> None:
        self.call(LINUX_LAIGE, "bake", SOURCE / "samples/island/island.yaml")
        view = ["render", "pack.bin", "--size", "640x480", "--tick", "90"]
        self.call(*self.laige, *view, "-o", "windows.png")
        self.call(LINUX_LAIGE, *view, "-o", "linux.png")
        with Image.open(self.folder / "windows.png") as drawn, Image.open(self.folder / "linux.png") as wanted:
            self.assertTrue(drawn.tobytes() == wanted.tobytes())

    def test_a_source_is_not_overwritten_under_another_spelling(self) -> None:
        output = f"{VILLAGE.upper()}\\ART\\..\\art\\Tree.PNG"
        self.assertIn("is one of the inputs", self.call(*self.laige, "render", self.scene, "-o", output, status=1))

    def test_a_shared_folder_is_read_and_written(self) -> None:
        share = PREFIX / "dosdevices/unc/studio" / self.folder.name
        share.parent.mkdir(parents=True, exist_ok=True)
        share.symlink_to(SOURCE / "tests/formats/frozen")
        self.addCleanup(share.unlink)
        self.call(*self.laige, "bake", f"\\\\studio\\{share.name}\\town.yaml")
        self.assert_baked_as_on_linux("pack.bin", SOURCE / "tests/formats/frozen/town.yaml")
        share.unlink()
        share.symlink_to(self.folder)
        self.call(*self.laige, "bake", self.scene, "-o", f"\\\\studio\\{share.name}\\new\\pack.bin")
        self.assert_baked_as_on_linux("new/pack.bin", self.scene)

    def test_the_cache_is_kept_in_any_script(self) -> None:
        cache = self.folder / "кэш"
        for _ in range(2):
            self.call("env", f"XDG_CACHE_HOME={windows_path(cache)}", *self.laige, "bake", self.scene)
            self.assertEqual(len(list(cache.glob("laige/*.bake"))), 1)
            self.assert_baked_as_on_linux("pack.bin", self.scene)
        self.call(*self.laige, "bake", self.scene)
        self.assertTrue(list(PREFIX.glob("drive_c/users/*/AppData/Local/laige/cache/*.bake")))

    def test_the_depfile_names_a_drive_as_make_and_ninja_read_it(self) -> None:
        self.call(*self.laige, "bake", windows_path(self.folder / self.scene), "-o", "Z:pack.bin", "--depfile", "ж.d")
        scene = f"Z:{self.folder / self.scene}".replace(" ", "\\ ")
        rules = self.read("ж.d").decode()
        self.assertTrue(rules.startswith("Z:pack.bin: \\\n  Z:/"), rules)
        self.assertIn(f"\n{scene}:\n", rules)

    def test_the_benchmarks_that_ask_the_system_run(self) -> None:
        report = json.loads(self.call(*self.laige, "bench", "load", "--repeats", "1", "--json"))
        self.assertNotIn("unknown processor", str(report))
        self.assertIn("world-4096", str(report))

    def test_watching_bakes_each_save_until_ctrl_c(self) -> None:
        watcher = self.start(*self.laige, "bake", self.scene, "--watch")
        saves: list[Callable[[], None]] = [
            lambda: self.change(self.scene, "#22304a", "#552211"),
            lambda: os.replace(self.folder / VILLAGE / "art/next.png", self.folder / VILLAGE / "art/sand.png")]
        Image.new("RGB", (32, 32), "red").save(self.folder / VILLAGE / "art/next.png")
        self.wait_until(lambda: b"watching" in self.read("log"))
        for save in saves:
            earlier = self.read("pack.bin")
            save()
            self.wait_until(lambda: self.read("pack.bin") != earlier)
            self.assert_baked_as_on_linux("pack.bin", self.scene)
        watcher.send_signal(signal.SIGINT)
        watcher.wait(60)

    def test_a_console_shows_any_script(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        subprocess.run([*self.laige, "inspect", "ωδή.bin"], cwd=self.folder, stdin=terminal, stdout=terminal,
                       stderr=terminal, timeout=120, start_new_session=True)
        shown = bytearray()

        def shows_the_name() -> bool:
            if select.select([screen], [], [], 0)[0]:
                shown.extend(os.read(screen, 4096))
            return "ωδή.bin".encode() in shown

        self.wait_until(shows_the_name)
