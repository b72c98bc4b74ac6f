"""Drives the page in headless Chromium as a user would, and reads the world off the canvas's pixels."""
import os
import pathlib
import shutil
import sys
import unittest

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.ui import Select, WebDriverWait

ADDRESS, FOLDER = sys.argv[1], pathlib.Path(sys.argv[2])
MARKS = {(18, 70, 84): '*', (229, 225, 214): '.', (240, 190, 90): 'n'}
SOURCES = {'graph': 'a b\nb c', 'digraph': 'a b\nb c\nc a', 'mesh': 'v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3'}


def start_browser():
    options = webdriver.ChromeOptions()
    for flag in ('headless', 'disable-gpu', 'disable-quic', 'no-first-run', 'disable-background-networking',
                 'disable-component-update', 'disable-sync', 'disable-dev-shm-usage', 'window-size=1200,900'):
        options.add_argument('--' + flag)
    if os.geteuid() == 0:
        options.add_argument('--no-sandbox')
    options.add_experimental_option('prefs', {'download.default_directory': str(FOLDER)})
    return webdriver.Chrome(service=Service(shutil.which('chromedriver')), options=options)


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.browser.get(ADDRESS)
        self.await_that(lambda: len(Select(self.part('classic')).options) > 1)

    def part(self, name):
        return self.browser.find_element('id', name)

    def await_that(self, holds):
        WebDriverWait(self.browser, 30, 0.05).until(lambda _: holds())

    def await_text(self, name, text):
        self.await_that(lambda: self.part(name).text == text)

    def enter(self, name, text):
        self.part(name).send_keys(Keys.CONTROL + 'a' + Keys.NULL + text + Keys.TAB)

    def empty_grid(self, topology):
        Select(self.part('topology')).select_by_value(topology)
        if topology != 'box':
            self.part('surface').click()
        self.enter('size', '5x5')
        self.part('clear').click()
        self.await_grid('.....', '.....', '.....', '.....', '.....')

    def offset(self, x, y):
        """From the middle of the canvas to that of a cell of a 5 x 5 grid."""
        side = (min(self.part('canvas').size.values()) - 8) / 5
        return round((x - 2) * side), round((y - 2) * side)

    def await_grid(self, *rows):
        script = '''const canvas = document.getElementById('canvas');
            return arguments[0].map(([x, y]) =>
                [...canvas.getContext('2d').getImageData(canvas.width / 2 + x, canvas.height / 2 + y, 1, 1).data]);'''
        places = [self.offset(x, y) for y in range(5) for x in range(5)]
        self.await_that(lambda: ''.join(rows) == ''.join(
            MARKS.get(tuple(pixel[:3]), '?') for pixel in self.browser.execute_script(script, places)))

    def pointer_at(self, x, y):
        return ActionChains(self.browser, duration=0).move_to_element_with_offset(self.part('canvas'), *self.offset(x, y))

    def snapshot(self):
        return self.browser.execute_script("return document.getElementById('canvas').toDataURL()")

    def test_it_opens_on_hexagons_and_plays(self):
        self.assertEqual(Select(self.part('neighbours')).first_selected_option.text, 'Hexagons')
        self.part('play').click()
        self.await_that(lambda: int(self.part('generation').text) > 2)
        self.part('play').click()
        self.await_text('play', 'Play')

    def test_a_blinker_turns(self):
        self.empty_grid('box')
        for x in (1, 2, 3):
            self.pointer_at(x, 2).click().perform()
        self.await_text('population', '3')
        self.part('step').click()
        self.await_grid('.....', '..*..', '..*..', '..*..', '.....')
        self.await_text('generation', '1')

    def test_dragging_and_keys_toggle(self):
        self.empty_grid('box')
        self.pointer_at(0, 0).click_and_hold().perform()
        self.pointer_at(4, 0).release().move_to_element(self.part('step')).perform()
        self.part('canvas').send_keys(Keys.DOWN + Keys.DOWN + Keys.LEFT + Keys.ENTER + Keys.TAB)
        self.await_grid('*****', '.....', '.....', '.*...', '.....')

    def test_hovering_shows_the_twist(self):
        self.empty_grid('moebius')
        self.pointer_at(0, 0).perform()
        self.await_grid('.n...', 'nn...', '.....', '....n', '....n')

    def test_a_surface_turns_under_the_mouse(self):
        Select(self.part('topology')).select_by_value('klein')
        self.await_text('population', '60')
        self.browser.execute_async_script('requestAnimationFrame(arguments[0])')
        before = self.snapshot()
        self.pointer_at(2, 2).click_and_hold().move_by_offset(90, 0).release().move_to_element(self.part('step')).perform()
        self.await_that(lambda: self.snapshot() != before)
        self.assertEqual(self.part('population').text, '60')

    def test_every_topology_opens(self):
        menu = Select(self.part('topology'))
        for name in [option.get_attribute('value') for option in menu.options][1:]:
            before = self.snapshot()
            menu.select_by_value(name)
            if name in SOURCES:
                self.await_that(lambda: self.part('pattern-error').text)
                self.enter('pattern', SOURCES[name])
                self.part('open').click()
            self.await_that(lambda: self.snapshot() != before)
            self.assertEqual(self.browser.find_elements('css selector', '.error:not(:empty)'), [], name)

    def test_errors_appear_beside_their_field(self):
        self.enter('rule', 'B3/Q23')
        self.await_that(lambda: 'Q23' in self.part('rule-error').text)
        self.part('step').click()
        self.await_text('generation', '1')
        self.assertIn('Q23', self.part('rule-error').text)
        self.enter('rule', 'brians-brain')
        self.await_text('rule-error', '')
        self.enter('size', '999x998')
        self.await_that(lambda: 'at most' in self.part('size-error').text)

    def test_a_pattern_goes_in_as_text_and_comes_out_again(self):
        self.browser.execute_script('''const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([arguments[0]], 'glider.rle'));
            document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));''',
                                    '#N <img src=x>\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!')
        self.await_text('about', '<img src=x>')
        self.await_text('population', '5')
        self.assertEqual(self.browser.find_elements('tag name', 'img'), [])
        self.part('download').click()
        self.await_that(lambda: (FOLDER / 'world.rle').exists() and 'bo$2bo$3o!' in (FOLDER / 'world.rle').read_text())

    def test_it_fits_a_narrow_window(self):
        self.browser.execute_cdp_cmd('Emulation.setDeviceMetricsOverride',
                                     {'width': 340, 'height': 700, 'deviceScaleFactor': 1, 'mobile': False})
        self.addCleanup(self.browser.execute_cdp_cmd, 'Emulation.clearDeviceMetricsOverride', {})
        self.assertLessEqual(self.browser.execute_script('return document.documentElement.scrollWidth'), 340)
        self.assertGreater(self.part('canvas').size['width'], 280)


if __name__ == '__main__':
    unittest.main(argv=sys.argv[:1])
