"""Drawing, and menus that say what is so."""

from browser import EMPTY, Page
from selenium.webdriver import Keys


class Controls(Page):
    def test_a_drag_draws_a_blinker_and_it_turns(self):
        self.empty_grid()
        self.pointer_at(1, 2).click_and_hold().perform()
        self.pointer_at(3, 2).release().perform()
        self.assertEqual(self.text("population"), "3")
        self.click("step")
        self.assertEqual(self.grid(), (".....", "..*..", "..*..", "..*..", "....."))

    def test_clicks_show_before_the_server_answers(self):
        self.empty_grid()
        self.browser.execute_script("""const send = fetch;
            const gate = new Promise((resolve) => window.open_gate = resolve);
            window.fetch = (...request) => gate.then(() => send(...request));""")
        for x in (0, 2, 4, 2):
            self.pointer_at(x, 0).click().perform()
        self.look_away()
        settle, self.settle = self.settle, lambda: None
        self.await_that(lambda: self.grid()[0] == "*...*")
        self.browser.execute_script("open_gate()")
        self.settle = settle
        self.assertEqual((self.grid()[0], self.text("population")), ("*...*", "2"))

    def test_hovering_shows_the_twist(self):
        self.empty_grid("moebius")
        self.pointer_at(0, 0).perform()
        self.await_that(lambda: self.grid() == (".n...", "nn...", ".....", "....n", "....n"))

    def test_the_cursor_shows_at_once_keeps_its_place_and_crosses_a_seam(self):
        self.empty_grid("moebius")
        self.part("fit").send_keys(Keys.TAB + Keys.TAB)
        self.await_that(lambda: self.grid() == (".....", ".nnn.", ".n.n.", ".nnn.", "....."))
        self.press(Keys.UP * 3 + Keys.ENTER + Keys.TAB)
        self.press(Keys.RIGHT * 3 + Keys.ENTER + Keys.TAB)
        self.assertEqual(self.grid(), ("..*..", ".....", ".....", ".....", "*...."))

    def test_the_legend_picks_a_state(self):
        self.empty_grid()
        self.enter("rule", "WireWorld")
        entries = self.part("legend").find_elements("tag name", "button")
        self.assertEqual([entry.text for entry in entries], ["empty", "head", "tail", "wire"])
        entries[3].click()
        self.pointer_at(0, 0).click().perform()
        self.look_away()
        self.assertEqual(self.grid(), ("3....", *EMPTY[1:]))

    def test_every_topology_opens_with_the_cells_that_it_offers(self):
        for topology in self.options("topology"):
            self.choose("topology", topology)
            self.assertEqual((self.errors(), self.value("topology")), ([], topology))
            self.assertNotEqual(self.text("population"), "0", topology)
            offered = self.options("neighbours")
            for cells in offered[1:6] + offered[6:][-1:]:
                self.choose("neighbours", cells)
                self.assertEqual((self.errors(), self.value("neighbours")), ([], cells), topology)

    def test_only_what_works_is_offered(self):
        self.assertIn("3.6.3.6", self.options("neighbours"))
        self.choose("classic", "3d-ship")
        self.assertEqual(self.options("neighbours"), ["moore", "von-neumann"])
        self.choose("topology", "torus")
        self.assertFalse(self.part("ships").is_enabled())
        self.assertNotIn("rle", self.options("format"))
        self.assertIn(b"topology=torus:16x16x16", self.download())

    def test_clear_pauses_and_forgets_the_classic(self):
        self.choose("classic", "acorn")
        self.assertEqual(self.value("classic"), "acorn")
        self.click("play")
        self.click("clear")
        self.assertEqual([self.text("play"), self.text("generation"), self.value("classic")], ["Play", "0", ""])

    def test_objects_are_named(self):
        self.choose("classic", "r-pentomino")
        self.click("name-objects")
        self.assertEqual(self.text("generation"), "1103")
        self.assertIn("8 block (xs4_33) still\n6 glider (xq4_153) ship, period 4", self.text("objects"))

    def test_a_pattern_goes_in_as_text(self):
        self.drop("#N <img src=x>\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!")
        self.assertEqual((self.text("about"), self.text("population")), ("<img src=x>", "5"))
        self.assertEqual(self.browser.find_elements("tag name", "img"), [])
        self.drop("x = 3, y = 3, rule = B3/Q23\n3o!")
        self.assertIn("Q23", self.text("pattern-error"))
        self.assertEqual(self.text("population"), "5")
