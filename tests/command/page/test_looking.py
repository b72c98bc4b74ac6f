"""Zooming, panning, touch, and going through time."""

from browser import GLIDER, Page
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

DARK = "r < 150 && g < 170"
SHIFTED = ("  .*.", "  ..*", "  ***", "  ...", "  ...")


class Looking(Page):
    def test_the_wheel_zooms_about_the_pointer(self):
        self.draw_glider()
        origin = ScrollOrigin.from_element(self.part("canvas"), *self.offset(1, 0))
        ActionChains(self.browser).scroll_from_origin(origin, 0, 300).perform()
        self.await_that(lambda: self.grid()[4] == "     ")
        self.assertEqual(self.grid()[:3], (" *.  ", " *.  ", " ..  "))
        self.click("fit")
        self.assertEqual(self.grid(), GLIDER)

    def test_a_drag_and_the_keys_move_the_view(self):
        self.draw_glider()
        self.click("move")
        self.pointer_at(0, 4).click_and_hold().perform()
        self.pointer_at(2, 4).release().perform()
        self.assertEqual(self.grid(), SHIFTED)
        self.browser.refresh()
        self.assertEqual(self.grid(), SHIFTED)
        self.press("f" + Keys.TAB)
        dark = self.pixels_that(DARK)
        self.press("-" + Keys.TAB)
        self.assertAlmostEqual(self.pixels_that(DARK) / dark, 1 / 4, delta=0.02)
        self.press(Keys.SHIFT + Keys.RIGHT * 12 + Keys.NULL + Keys.TAB)
        self.assertEqual(self.pixels_that(DARK), 0)
        self.click("beyond")
        self.assertEqual(self.grid(), GLIDER)

    def test_fingers_move_the_view_and_only_a_tap_draws(self):
        self.draw_glider()
        self.become_phone(360, 740)
        self.touch([(0, 4)], [(1, 4)], [(2, 4)])
        self.assertEqual(self.grid(), SHIFTED)
        self.click("fit")
        dark = self.pixels_that(DARK)
        self.click("draw")
        self.touch([(0, 4)], [(0, 4), (4, 0)], [(1, 3), (3, 1)])
        self.assertAlmostEqual(self.pixels_that(DARK) / dark, 1 / 4, delta=0.03)
        self.assertEqual(self.text("population"), "5")
        self.click("fit")
        self.touch([(0, 4)], [(2, 4)])
        self.click("move")
        self.touch([(4, 4)])
        self.assertEqual(self.grid()[4], "***.*")

    def test_play_is_on_the_first_screen_of_a_phone(self):
        for width, height in ((340, 700), (740, 340)):
            self.become_phone(width, height)
            self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), width)
            play = self.part("play").rect
            self.assertLessEqual(play["y"] + play["height"], height)
            self.assertGreater(min(self.part("canvas").size.values()), 250)

    def test_a_vast_pattern_opens_fitted_and_shaded(self):
        for header in (
            "x = 0, y = 0",
            "x = 0, y = 0, rule = B2/S34H",
            "#topolife 2 topology=torus:9000x9000\nx = 0, y = 0",
        ):
            self.drop(header + "\n2o$2o5000$7000b2o$7000b2o!")
            self.assertEqual((self.errors(), self.text("population")), ([], "8"))
            self.assertIn("density", self.text("hint"))
            self.assertGreaterEqual(self.pixels_that("r < 215"), 2)
            self.assertFalse(self.part("beyond").is_displayed())

    def test_it_goes_to_a_generation_and_steps_by_a_power_of_two(self):
        self.choose("classic", "gun")
        self.enter("goal", "3e9")
        self.assertEqual((self.text("generation"), self.text("population")), ("3000000000", "500000036"))
        self.click("beyond")
        self.assertGreater(self.pixels_that(DARK), 100)
        self.assertEqual(self.value("format"), "mc")
        self.enter("goal", "1,000")
        self.choose("stride", "20")
        self.press("n")
        self.assertEqual(self.text("generation"), str(1000 + 2**20))
        self.enter("goal", "soon")
        self.assertIn("such as", self.text("goal-error"))

    def test_a_surface_turns_and_shows_its_seam(self):
        self.choose("neighbours", "moore")
        self.choose("topology", "klein")
        self.click("ships")
        self.click("surface")
        self.assertGreater(self.pixels_that("r > 190 && g < 60"), 200)
        self.choose("format", "png")
        before, picture = self.snapshot(), self.download()
        self.pointer_at(2, 2).click_and_hold().move_by_offset(90, 0).release().perform()
        self.assertNotEqual(self.snapshot(), before)
        self.assertNotEqual(self.download(), picture)
        self.assertEqual(self.text("population"), "75")

    def test_slices_are_labelled(self):
        written = self.written_on_canvas(lambda: self.drop("#topolife 2 topology=box:5x5x3\n1 1 1\n"))
        self.assertEqual(written, ["z = 0", "z = 1", "z = 2"])
