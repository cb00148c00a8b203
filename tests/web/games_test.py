"""Games' own CMake projects, built with the zipped SDK."""

import shutil

import numpy
import tutorial
from PIL import Image
from shipping_case import LAIGE, REPOSITORY
from web_case import PACKAGES, WebCase, picture_of

SDK = next(PACKAGES.glob("laige-*.zip"))


class Games(WebCase):
    def test_the_tutorial_ends_with_a_site(self) -> None:
        prefix = tutorial.tools_only_prefix(self.folder / "prefix", LAIGE)
        (self.site / "meadow").mkdir()
        first_view = tutorial.follow(self.site / "meadow", prefix, "the web", SDK)
        self.open("meadow/index.html")
        self.assertEqual(self.browser.title, "Meadow")
        self.wait_until(lambda: first_view.is_shown_by(self.screenshot()), lambda: "it shows something else")

    def test_a_project_builds_games_that_have_pages(self) -> None:
        self.call("cmake", "-E", "tar", "xf", SDK)
        sdk = (self.folder / SDK.stem).rename(self.folder / "an SDK")
        shutil.copytree(REPOSITORY / "tests/web/game", self.folder / "game")
        shutil.copytree(sdk / "share/laige/samples", self.folder / "game/samples")
        scene = self.folder / "game/samples/minimal/scene.yaml"
        scene.write_text(scene.read_text() + "chunk_size: 64\n")
        self.call("emcmake", "cmake", "-S", "game", "-B", "a build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release",
                  f"-DCMAKE_FIND_ROOT_PATH={sdk}", f"-DLAIGE_HOST_PROGRAM={LAIGE}")
        self.call("cmake", "--build", "a build")
        shutil.copytree(self.folder / "a build/samples/minimal/minimal-site", self.site / "minimal")
        shutil.copytree(self.folder / "a build/leaving-site", self.site / "leaving")

        self.assert_the_smallest_game_plays(str(scene))
        self.assert_the_loop_can_be_left()

        scene.write_text("materials: {twice: {code: 'vec4 material(vec4 c) { return c * 2; }'}}\n" + scene.read_text())
        self.assertRegex(self.call("cmake", "--build", "a build", fails=True),
                         r"scene.yaml:1:\d+: error: material 'twice' does not compile for WebGL")

    def assert_the_smallest_game_plays(self, scene: str) -> None:
        hero = numpy.zeros((400, 640), dtype=bool)
        hero[120:220, 290:350] = True

        def comes_to(center: str) -> None:
            self.call(LAIGE, "render", scene, "-o", "want.png", "--size=640x400", "--zoom=2", f"--center={center}")
            want = picture_of(Image.open(self.folder / "want.png"))
            self.assert_comes_to_show(want, hero)
            self.assertGreater((abs(self.screenshot() - want).max(axis=2) > 4)[hero].sum(), 500, "there is no hero")

        self.open("minimal/index.html")
        comes_to("3.5,3.5")
        # The cliff of cell (2, 2) stops the hero.
        self.key("rawKeyDown", "ArrowUp", 38)
        comes_to("3,3")
        self.key("keyUp", "ArrowUp", 38)
        self.lose_and_restore_context()
        comes_to("3,3")
        self.assertLess(self.megabytes_of_memory(), 32)

    def assert_the_loop_can_be_left(self) -> None:
        self.browser.get(f"{self.url}/leaving/index.html")
        self.wait_for_state("ended")
        self.assertEqual(self.browser.title, "leaving")
        self.assertEqual(self.console(), [])
        self.browser.get(f"{self.url}/leaving/#throw")
        self.wait_for_state("failed")
        self.assertEqual(self.message(), "The game has stopped.\n<b>no luck</b>")
        self.assertEqual(len(self.console()), 1)
