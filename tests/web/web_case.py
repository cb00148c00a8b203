"""What the tests of this folder share: one Chromium, and one server on localhost that knows no special header."""

import atexit
import base64
import functools
import http.server
import io
import os
import shutil
import tempfile
import threading
import time
import zipfile
from pathlib import Path
from typing import Any, Callable

import numpy
from numpy.typing import NDArray
from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from shipping_case import BUILD, ShippingCase

PACKAGES = BUILD / "wasm/packages"
Picture = NDArray[numpy.int_]
Point = tuple[float, float]

# Runs before each page's own scripts.
WATCH_MEMORY = """
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...values) => {
    const made = await instantiate(...values);
    window.wasmMemory = Object.values(made.instance.exports).find((value) => value instanceof WebAssembly.Memory);
    return made;
};
"""


class Handler(http.server.SimpleHTTPRequestHandler):
    extensions_map = {".wasm": "application/octet-stream"}
    held_ending = "none"
    """A file with this ending stops half way until `release` is set."""
    release = threading.Event()

    def copyfile(self, source: Any, outputfile: Any) -> None:
        data = source.read()
        outputfile.write(data[:len(data) // 2])
        if self.path.split("?")[0].endswith(self.held_ending):
            self.release.wait(60)
        outputfile.write(data[len(data) // 2:])

    def log_message(self, format: str, *args: Any) -> None:
        pass


@functools.cache
def served() -> tuple[Path, str]:
    """A folder and its URL. It is not the server's root, so only relative URLs work in it."""
    root = Path(tempfile.mkdtemp(prefix="laige-web-"))
    atexit.register(shutil.rmtree, root)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=root))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return root / "games", f"http://127.0.0.1:{server.server_port}/games"


def start_chromium(*flags: str) -> Any:
    options: Any = webdriver.ChromeOptions()
    options.binary_location = str(shutil.which("chromium"))
    options.ignore_local_proxy_environment_variables()
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    for flag in ("--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--force-color-profile=srgb",
                 "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
                 "--disable-sync", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                 "--disable-dev-shm-usage", *flags, *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(flag)
    browser = webdriver.Chrome(service=Service(str(shutil.which("chromedriver"))), options=options)
    browser.set_script_timeout(120)
    browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": f"{{{WATCH_MEMORY}}}"})
    return browser


@functools.cache
def shared_chromium() -> Any:
    browser = start_chromium()
    atexit.register(browser.quit)
    return browser


def picture_of(image: Image.Image) -> Picture:
    return numpy.array(image.convert("RGB"), dtype=int)


class WebCase(ShippingCase):
    """Each test has the site, unzipped into `self.site`. A warning or an error on the console fails it."""

    def setUp(self) -> None:
        super().setUp()
        root, url = served()
        self.site = root / self.id()
        self.url = f"{url}/{self.id()}"
        with zipfile.ZipFile(next(PACKAGES.glob("starfall-*.zip"))) as archive:
            archive.extractall(self.site)
        self.browser = shared_chromium()
        self.console_may_complain = False
        self.devtools("Storage.clearDataForOrigin", origin=url.removesuffix("/games"), storageTypes="all")
        self.set_window(640, 400)

    def tearDown(self) -> None:
        self.browser.get("about:blank")
        lines = self.console()
        if not self.console_may_complain:
            self.assertEqual(lines, [])

    def console(self) -> list[str]:
        """Its lines since the last call, less Chromium's hints on performance, which come of the screenshots."""
        return [entry["message"] for entry in self.browser.get_log("browser") if "Performance" not in entry["message"]]

    def devtools(self, command: str, **parameters: Any) -> Any:
        return self.browser.execute_cdp_cmd(command, parameters)

    def js(self, expression: str) -> Any:
        return self.browser.execute_script(f"return {expression}")

    def set_window(self, width: int, height: int, density: float = 1, touch: bool = False) -> None:
        self.devtools("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=density,
                      mobile=touch)
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=touch, maxTouchPoints=5)

    def wait_until(self, holds: Callable[[], Any], explain: Callable[[], Any]) -> None:
        deadline = time.monotonic() + 60
        while not holds():
            if time.monotonic() > deadline:
                self.fail(explain())
            time.sleep(0.05)

    def state(self) -> str:
        return str(self.js("document.body.dataset.state"))

    def message(self) -> str:
        """As far as it can be seen."""
        return str(self.browser.find_element("id", "status").text)

    def progress(self) -> float:
        return float(self.js("document.querySelector('progress').position"))

    def wait_for_state(self, state: str) -> None:
        self.wait_until(lambda: self.state() in (state, "failed"), self.message)
        self.assertEqual(self.state(), state, self.message())

    def open(self, page: str, state: str = "running") -> None:
        self.console_may_complain |= state == "failed"
        self.browser.get(f"{self.url}/{page}")
        self.wait_until(lambda: self.state() != "loading" or state == "loading", self.message)
        self.assertEqual(self.state(), state, self.message())

    def hold(self, ending: str) -> None:
        Handler.held_ending = ending
        Handler.release.clear()
        self.addCleanup(self.release)

    def release(self) -> None:
        Handler.release.set()

    def screenshot(self) -> Picture:
        return picture_of(Image.open(io.BytesIO(base64.b64decode(self.devtools("Page.captureScreenshot")["data"]))))

    def assert_comes_to_show(self, want: Picture, ignored: NDArray[numpy.bool_] | None = None) -> None:
        """In the page's top-left corner. Two drivers may part on an edge, but not in one pixel in 500."""
        got = want

        def wrong() -> int:
            nonlocal got
            got = self.screenshot()[:want.shape[0], :want.shape[1]]
            if got.shape != want.shape:
                return want.size
            differs = abs(got - want).max(axis=2) > 4
            return int((differs if ignored is None else differs & ~ignored).sum())

        def explain() -> str:
            count = wrong()
            for name, picture in (("got", got), ("want", want)):
                Image.fromarray(picture.astype(numpy.uint8)).save(BUILD / f"wasm/{self.id()}.{name}.png")
            return f"{count} pixels are wrong; see {BUILD}/wasm/{self.id()}.got.png"

        self.wait_until(lambda: wrong() * 500 < want.shape[0] * want.shape[1], explain)

    def mouse(self, kind: str, at: Point, **more: Any) -> None:
        self.devtools("Input.dispatchMouseEvent", type=kind, x=at[0], y=at[1], **more)

    def click(self, at: Point, button: str = "left", shift: bool = False) -> None:
        self.mouse("mouseMoved", at)
        if shift:
            self.key("rawKeyDown", "ShiftLeft", 16)
        for kind in ("mousePressed", "mouseReleased"):
            self.mouse(kind, at, button=button, clickCount=1, modifiers=8 if shift else 0)
        if shift:
            self.key("keyUp", "ShiftLeft", 16)

    def key(self, kind: str, code: str, number: int) -> None:
        self.devtools("Input.dispatchKeyEvent", type=kind, code=code, key=code, windowsVirtualKeyCode=number)

    def press(self, code: str, number: int) -> None:
        for kind in ("rawKeyDown", "keyUp"):
            self.key(kind, code, number)

    def touch(self, *steps: list[Point]) -> None:
        """Puts fingers down at the first step's points, moves them through the others, and lifts them."""
        lifted: list[Point] = []
        for index, fingers in enumerate([*steps, lifted]):
            kind = "touchStart" if index == 0 else "touchMove" if fingers else "touchEnd"
            points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
            self.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=points)

    def lose_and_restore_context(self) -> None:
        self.js("(window.loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context')).loseContext()")
        self.wait_for_state("lost")
        self.assertIn("reset the graphics", self.message())
        self.js("loser.restoreContext()")
        self.wait_for_state("running")
        # The browser itself reports the loss, and nothing else may be there.
        self.assertEqual([line for line in self.console() if "CONTEXT_LOST_WEBGL" not in line], [])

    def megabytes_of_memory(self) -> float:
        return float(self.js("wasmMemory.buffer.byteLength")) / 1e6
