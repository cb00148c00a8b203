"""What holds for both of the site's pages."""

import gzip

from web_case import WebCase, start_chromium


class Site(WebCase):
    def test_each_page_says_when_webgl_2_is_missing(self) -> None:
        self.browser = start_chromium("--disable-webgl2")
        self.addCleanup(self.browser.quit)
        for page in ("index.html", "view.html", "view.html?pack=starfall.data"):
            self.open(page, "failed")
            self.assertIn("This needs WebGL 2", self.message())

    def test_each_page_says_that_it_needs_a_server(self) -> None:
        self.console_may_complain = True
        for page in ("index.html", "view.html"):
            self.browser.get((self.site / page).as_uri())
            self.wait_until(lambda: "from a web server" in self.message(), self.message)

    def test_the_hero_walks_into_the_inn_and_its_roof_fades(self) -> None:
        def roof_pixels() -> int:
            picture = self.screenshot().astype(int)
            # Dusk would hide the roof too.
            self.assertGreater(((picture[..., 1] > 100) & (picture[..., 1] > picture[..., 0])).sum(), 20_000)
            return int(((picture[..., 0] > 150) & (picture[..., 0] > 2 * picture[..., 1])).sum())

        self.set_window(700, 600)
        self.open("inn/index.html")
        self.wait_until(lambda: self.screenshot()[..., 1].max() > 200, lambda: "nothing is drawn")
        self.wait_until(lambda: roof_pixels() > 20_000, roof_pixels)
        self.key("keyDown", "ArrowUp", 38)
        self.key("keyDown", "ArrowRight", 39)
        self.wait_until(lambda: roof_pixels() < 10_000, roof_pixels)

    def test_the_runtime_is_under_200_kb_gzipped(self) -> None:
        def size_of(*patterns: str) -> int:
            return sum(len(gzip.compress(path.read_bytes())) for each in patterns for path in self.site.glob(each))

        # The runtime with its renderer, and all that it needs of zstd, the standard libraries and Emscripten.
        viewer = size_of("view/pack_view.*")
        with_light = size_of("view/light_view.*")
        with_edits = size_of("view/edits_view.*")
        starfall = size_of("index.html", "starfall.js", "starfall.wasm", "page/*")
        print(f"Bytes gzipped: {viewer} for the viewer, {with_light} with light, {with_edits} with edits, "
              f"and {starfall} for Starfall")
        self.assertTrue(50_000 < viewer < 200_000, viewer)
