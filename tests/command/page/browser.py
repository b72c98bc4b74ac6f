"""Drives the page in a headless browser as a user would, and reads the world off the canvas's pixels."""

import os
import pathlib
import re
import shutil
import subprocess
import tempfile
import unittest

from firefox import start_firefox
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.ui import Select, WebDriverWait

MARKS = {
    (18, 70, 84): "*",
    (229, 225, 214): ".",
    (222, 102, 54): "2",
    (236, 184, 80): "3",
    (47, 107, 255): "n",
    (252, 251, 248): " ",
    (0, 0, 0): " ",
}
GLIDER = (".*...", "..*..", "***..", ".....", ".....")
EMPTY = (".....",) * 5


def start_chromium(downloads):
    options = webdriver.ChromeOptions()
    for flag in (
        "headless",
        "disable-gpu",
        "disable-quic",
        "no-first-run",
        "disable-background-networking",
        "disable-component-update",
        "disable-sync",
        "disable-dev-shm-usage",
        "window-size=1200,900",
    ):
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Page(unittest.TestCase):
    """Each test starts as a first visit."""

    start_browser = staticmethod(start_chromium)

    @classmethod
    def start_server(cls, port=0):
        cls.server = subprocess.Popen(["topolife", "serve", "--port", str(port)], stdout=subprocess.PIPE, text=True)
        cls.address, cls.port = re.search(r"(http://[\d.]+:(\d+))", cls.server.stdout.readline()).groups()

    @classmethod
    def stop_server(cls):
        cls.server.kill()
        cls.server.communicate()

    @classmethod
    def setUpClass(cls):
        cls.folder = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.start_server()
        cls.addClassCleanup(cls.stop_server)
        cls.browser = cls.start_browser(cls.folder)
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.browser.get(self.address + "/style.css")
        self.browser.execute_async_script("""const opening = indexedDB.open('topolife', 1);
            opening.onupgradeneeded = () => opening.transaction.abort();
            opening.onerror = () => arguments[0]();
            opening.onsuccess = () => opening.result.transaction('tabs', 'readwrite').objectStore('tabs')
                .clear().onsuccess = () => arguments[0]();""")
        self.browser.get(self.address)
        self.settle()

    def tearDown(self):
        self.assertEqual([entry for entry in self.browser.get_log("browser") if entry["source"] != "network"], [])

    def part(self, name):
        return self.browser.find_element("id", name)

    def await_that(self, holds):
        WebDriverWait(self.browser, 60, 0.02).until(lambda _: holds())

    def settle(self):
        """Waits until all that was asked for is on the canvas."""
        self.browser.execute_async_script("""const wait = () => requestAnimationFrame(
            document.body.ariaBusy === 'false' ? () => requestAnimationFrame(arguments[0]) : wait);
            wait();""")

    def text(self, name):
        self.settle()
        return self.part(name).text

    def value(self, name):
        self.settle()
        return self.part(name).get_attribute("value")

    def errors(self):
        self.settle()
        return [error.text for error in self.browser.find_elements("css selector", ".error:not(:empty)")]

    def options(self, name):
        return self.browser.execute_script("return [...arguments[0].options].map(({value}) => value)", self.part(name))

    def click(self, name):
        self.part(name).click()
        self.settle()

    def choose_without_waiting(self, name, value):
        Select(self.part(name)).select_by_value(value)

    def choose(self, name, value):
        self.choose_without_waiting(name, value)
        self.settle()

    def enter(self, name, text):
        self.part(name).send_keys(Keys.CONTROL + "a")
        self.part(name).send_keys(Keys.DELETE + text + Keys.ENTER)
        self.settle()

    def press(self, keys):
        self.part("canvas").send_keys(keys)
        self.settle()

    def drop(self, text):
        self.browser.execute_script(
            """const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([arguments[0]], 'dropped'));
            document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));""",
            text,
        )
        self.settle()

    def paste(self, text):
        """By way of the clipboard."""
        self.browser.execute_script(
            """const source = Object.assign(document.createElement('textarea'), {id: 'source', value: arguments[0]});
            document.querySelector('header').append(source);""",
            text,
        )
        self.part("source").send_keys(Keys.CONTROL + "ac")
        self.browser.execute_script("document.getElementById('source').remove()")
        self.part("pattern").send_keys(Keys.CONTROL + "v")
        self.await_that(lambda: self.value("pattern").endswith(text))

    def open_tab(self):
        self.browser.switch_to.new_window("tab")
        self.browser.get(self.address)
        self.settle()
        return self.browser.current_window_handle

    def close_tab(self, tab, then):
        self.browser.switch_to.window(tab)
        self.browser.close()
        self.browser.switch_to.window(then)

    def written_on_canvas(self, act):
        """The texts that it has after `act`."""
        self.browser.execute_script("""const pen = document.getElementById('canvas').getContext('2d');
            const {scale, fillText} = CanvasRenderingContext2D.prototype;
            pen.scale = (...by) => (window.written = [], scale.apply(pen, by));
            pen.fillText = (...text) => (window.written.push(text[0]), fillText.apply(pen, text));""")
        act()
        self.settle()
        return self.browser.execute_script("return window.written")

    def download(self):
        file = self.folder / ("world." + self.value("format"))
        file.unlink(missing_ok=True)
        self.click("download")
        self.await_that(lambda: file.exists() and file.stat().st_size > 0)
        return file.read_bytes()

    def empty_grid(self, topology="torus"):
        """Five squares by five, under Conway's rule."""
        self.drop(f"#topolife 2 topology={topology}:5x5\nx = 0, y = 0, rule = B3/S23\n!")

    def draw_glider(self):
        self.empty_grid()
        for x, y in ((1, 0), (2, 1), (0, 2), (1, 2), (2, 2)):
            self.pointer_at(x, y).click().perform()
        self.look_away()
        self.assertEqual(self.grid(), GLIDER)

    def offset(self, x, y):
        """From the middle of the canvas to that of a cell, when a 5 x 5 grid is fitted to it."""
        side = (min(self.part("canvas").size.values()) - 8) / 5
        return round((x - 2) * side), round((y - 2) * side)

    def grid(self):
        self.settle()
        pixels = self.browser.execute_script("""const canvas = document.getElementById('canvas');
            const side = (Math.min(canvas.width, canvas.height) - 8) / 5;
            const {data, width} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
            return Array.from({length: 25}, (_, k) => {
              const [x, y] = [canvas.width / 2 + (k % 5 - 2) * side,
                              canvas.height / 2 + (Math.floor(k / 5) - 2) * side];
              const first = 4 * (Math.round(y) * width + Math.round(x));
              return [...data.slice(first, first + 3)];
            });""")
        marks = "".join(MARKS.get(tuple(pixel), "?") for pixel in pixels)
        return tuple(marks[row : row + 5] for row in range(0, 25, 5))

    def pixels_that(self, test):
        """How many pixels of the canvas pass a test of r, g and b."""
        self.settle()
        return self.browser.execute_script(f"""const canvas = document.getElementById('canvas');
            const {{data}} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
            let count = 0;
            for (let k = 0; k < data.length; k += 4) {{
              const r = data[k], g = data[k + 1], b = data[k + 2];
              count += data[k + 3] > 0 && ({test});
            }}
            return count;""")

    def pointer_at(self, x, y):
        actions = ActionChains(self.browser, duration=0)
        return actions.move_to_element_with_offset(self.part("canvas"), *self.offset(x, y))

    def look_away(self):
        ActionChains(self.browser, duration=0).move_to_element(self.part("setting")).click().perform()

    def snapshot(self):
        self.settle()
        return self.browser.execute_script("return document.getElementById('canvas').toDataURL()")

    def become_phone(self, width, height):
        command = self.browser.execute_cdp_cmd
        command(
            "Emulation.setDeviceMetricsOverride",
            {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True},
        )
        command("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 5})
        self.addCleanup(command, "Emulation.clearDeviceMetricsOverride", {})
        self.addCleanup(command, "Emulation.setTouchEmulationEnabled", {"enabled": False})
        self.browser.refresh()
        self.settle()

    def touch(self, *moments):
        """Each moment lists the cells that fingers are on. They are all lifted at the end."""
        box = self.browser.execute_script("return arguments[0].getBoundingClientRect()", self.part("canvas"))
        fingers = 0
        for cells in (*moments, ()):
            kind = "touchEnd" if not cells else "touchStart" if len(cells) > fingers else "touchMove"
            points = [
                {"id": k, "x": box["x"] + box["width"] / 2 + x, "y": box["y"] + box["height"] / 2 + y}
                for k, (x, y) in enumerate(self.offset(*cell) for cell in cells)
            ]
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            fingers = len(cells)
            self.settle()


class InFirefox:
    """To put before a `Page` among the bases of a class, which then has the same tests in Firefox."""

    start_browser = staticmethod(start_firefox)

    def tearDown(self):
        """Marionette keeps no log of the console."""
