"""Starfall in the site, played by the browser's own clicks, keys and touches."""

from web_case import Point, WebCase

SHIRT = (0xd3, 0x5a, 0x44)

# Counts time as the game's clock does.
PLAY = """
const [seconds, done] = arguments;
let last, left = seconds;
requestAnimationFrame(function step(time) {
    left -= Math.min(time - (last ?? time), 250) / 1000;
    last = time;
    left > 0 ? requestAnimationFrame(step) : done();
});
"""


class Starfall(WebCase):
    def wait_for_title(self, text: str) -> None:
        self.wait_until(lambda: text in self.browser.title, lambda: self.browser.title)

    def play_for(self, seconds: float) -> None:
        self.browser.execute_async_script(PLAY, seconds)

    def place(self, x: int, y: int, z: int, zoom: int = 1) -> Point:
        """Given from the hero's feet. The view is centred one step above those."""
        width, height, density = self.js("[innerWidth, innerHeight, devicePixelRatio]")
        return width / 2 + (x - y) * 32 * zoom / density, height / 2 + (x + y - z + 1) * 16 * zoom / density

    def stored_files(self) -> list[str]:
        return list(self.browser.execute_async_script("""
            indexedDB.open('/kept/starfall').onsuccess = ({ target: { result } }) => {
                const request = result.transaction('FILE_DATA').objectStore('FILE_DATA').getAllKeys();
                request.onsuccess = () => { result.close(); arguments[0](request.result); };
            };"""))

    def reload_once_saved(self) -> None:
        self.wait_for_title("Saved")
        self.wait_until(lambda: self.stored_files() == ["/kept/starfall/starfall.save"], self.stored_files)
        self.open("index.html")
        self.wait_for_title("0 of 7 stars")

    def test_by_mouse_and_keys(self) -> None:
        self.set_window(900, 240)
        self.open("index.html")
        self.mouse("mouseWheel", (450, 100), deltaX=0, deltaY=100)
        self.play_for(0.1)
        self.click(self.place(-8, 3, 0))
        self.play_for(6)
        # The buried star is in the cell behind.
        self.click(self.place(-1, -1, 0), "right")
        self.click(self.place(-1, -1, 0))
        self.wait_for_title("1 of 7 stars")
        self.press("F5", 116)
        self.reload_once_saved()

        self.press("Escape", 27)
        self.press("F9", 120)
        self.wait_for_title("Loaded - 1 of 7 stars")
        # The one load of earth was saved too.
        for _ in range(2):
            self.assertNotIn("Dig up", self.browser.title)
            self.click(self.place(1, 0, 1, zoom=2), shift=True)
            self.play_for(0.1)
        self.wait_for_title("Dig up some earth first")
        self.assertLess(self.megabytes_of_memory(), 48)

    def test_by_touch(self) -> None:
        self.set_window(400, 160, density=2, touch=True)
        self.open("index.html")
        # The buttons' middles, in hundredths of the width.
        buttons = {"walk": 7, "dig": 20, "raise": 36, "out": 50, "in": 63, "save": 78, "load": 93}

        def push(*names: str) -> None:
            for name in names:
                self.touch([(4 * buttons[name], 145)])
                self.play_for(0.1)

        push("raise")
        self.touch([self.place(-1, 0, 0, zoom=3)])
        self.wait_for_title("That cannot be raised")  # It is the jetty.
        push("out", "out", "walk")
        self.touch([self.place(-8, 3, 0)])
        self.play_for(6)
        push("in", "dig")
        self.touch([self.place(-1, -1, 0, zoom=2)])
        push("walk")
        self.touch([self.place(-1, -1, 0, zoom=2)])
        self.wait_for_title("1 of 7 stars")
        push("save")
        self.reload_once_saved()
        push("load")
        self.wait_for_title("Loaded - 1 of 7 stars")

    def test_it_follows_the_window_and_outlives_its_context(self) -> None:
        def shows_hero(width: int, height: int) -> None:
            def middle() -> list[int] | None:
                picture = self.screenshot()
                return list(picture[height // 2 + 8, width // 2 - 2]) if picture.shape[:2] == (height, width) else None
            self.wait_until(lambda: middle() == list(SHIRT), middle)
            self.assertEqual(self.js("[canvas.width, canvas.height]"), [width, height])

        self.set_window(400, 300)
        self.open("index.html")
        shows_hero(400, 300)
        for width, height, density in ((300, 240, 1), (300, 240, 2), (300, 240, 1.5)):
            self.set_window(width, height, density)
            shows_hero(int(width * density), int(height * density))
        self.lose_and_restore_context()
        shows_hero(450, 360)

    def test_a_second_tab_learns_of_a_save(self) -> None:
        self.set_window(200, 150)
        self.open("index.html")
        first = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        self.open("index.html")
        self.press("F5", 116)
        self.wait_until(lambda: self.stored_files(), self.stored_files)
        self.browser.close()
        self.browser.switch_to.window(first)

        def loads() -> bool:
            self.press("F9", 120)
            return bool(self.browser.title.startswith("Loaded"))
        self.wait_until(loads, lambda: self.browser.title)

    def test_it_warns_where_files_cannot_be_kept(self) -> None:
        self.set_window(400, 200)
        script = self.devtools("Page.addScriptToEvaluateOnNewDocument",
                               source="indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };")
        self.addCleanup(self.devtools, "Page.removeScriptToEvaluateOnNewDocument", **script)
        self.open("index.html")
        self.assertIn("does not let the game keep its files", self.browser.find_element("id", "warning").text)

    def test_it_shows_progress_and_names_damage(self) -> None:
        data = self.site / "starfall.data"
        whole = data.read_bytes()
        data.write_bytes(whole[:40] + bytes([whole[40] ^ 1]) + whole[41:])
        code = (self.site / "starfall.wasm").stat().st_size
        self.hold(".data")
        self.open("index.html", "loading")
        share = (code + len(whole) / 2) / (code + len(whole))
        self.wait_until(lambda: abs(self.progress() - share) < 1e-4, self.message)
        self.release()
        self.console_may_complain = True
        self.wait_for_state("failed")
        self.assertIn("the pack is damaged", self.message())
