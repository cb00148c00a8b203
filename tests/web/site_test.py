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

    def test_the_runtime_is_under_200_kb_gzipped(self) -> None:
        """Counts all that view.html loads, and Starfall's code, which has text, saves and a game besides."""
        for name, patterns in (("view.html", ("view.html", "view/*", "page/*")), ("starfall.wasm", ("starfall.wasm",))):
            size = sum(len(gzip.compress(path.read_bytes())) for pattern in patterns for path in self.site.glob(pattern))
            print(f"{name}: {size} bytes gzipped")
            self.assertTrue(50_000 < size < 200_000, f"{name}: {size}")
