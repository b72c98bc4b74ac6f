"""The world is what it seems, and what the user made of it. These run in both browsers."""

from browser import EMPTY, GLIDER, InFirefox, Page
from selenium.webdriver import ActionChains

BLINKER = "x = 3, y = 1, rule = B3/S23\n3o!"
BLOCK = "x = 2, y = 2, rule = B3/S23\n2o$2o!"


class Truth(Page):
    def test_two_states_always_draw_a_live_cell(self):
        self.empty_grid()
        self.enter("rule", "WireWorld")
        self.part("legend").find_elements("tag name", "button")[0].click()
        self.enter("rule", "B3/S23")
        self.pointer_at(0, 0).click().perform()
        self.assertEqual(self.text("population"), "1")

    def test_a_paste_takes_the_place_of_the_last(self):
        for pattern, population in ((BLINKER, "3"), (BLOCK, "4")):
            self.paste(pattern)
            self.await_that(lambda: self.text("population") == population)  # noqa: B023
            self.assertEqual(self.value("pattern"), pattern)

    def test_a_new_tab_has_the_work_that_was_changed_last_and_can_reach_the_rest(self):
        home = self.browser.current_window_handle
        self.browser.get(self.address + "/style.css")
        idle = self.open_tab()
        self.drop(BLOCK)
        busy = self.open_tab()
        self.draw_glider()
        self.close_tab(busy, idle)
        self.click("zoom-in")
        self.close_tab(idle, home)
        last = self.open_tab()
        self.addCleanup(self.close_tab, last, home)
        self.assertEqual(self.grid(), GLIDER)
        self.await_that(lambda: len(self.options("other-work")) > 1)
        self.browser.execute_script("document.body.id = 'old'")
        self.choose_without_waiting("other-work", self.options("other-work")[1])
        self.await_that(lambda: not self.browser.find_elements("id", "old"))
        self.assertEqual(self.text("population"), "4")

    def test_going_back_keeps_the_rule_and_the_size_that_were_chosen_since(self):
        self.draw_glider()
        self.enter("goal", "7")
        self.enter("rule", "B36/S23")
        self.enter("size", "9x9")
        self.enter("goal", "4")
        self.assertEqual((self.text("generation"), self.text("setting")), ("4", "B36/S23 on torus:9x9"))
        self.click("rewind")
        self.assertEqual((self.text("generation"), self.text("setting")), ("0", "B36/S23 on torus:9x9"))
        self.enter("size", "5x5")
        self.assertEqual(self.grid(), GLIDER)

    def test_going_twice_goes_once(self):
        self.part("goal").send_keys("300")
        self.browser.execute_script("arguments[0].click(); arguments[0].click()", self.part("go"))
        self.assertEqual(self.text("generation"), "300")
        self.enter("goal", "0")
        self.browser.execute_script("document.getElementById('goal').value = 300")
        ActionChains(self.browser, duration=0).double_click(self.part("go")).perform()
        self.assertEqual(self.text("generation"), "300")

    def test_hexagons_outlast_a_space_that_has_none(self):
        self.choose("classic", "hex-ship")
        ship = (self.text("population"), self.value("neighbours"), self.value("rule"))
        self.choose("topology", "hyperbolic")
        self.enter("size", "5,4")
        self.choose("topology", "torus")
        self.assertEqual((self.text("population"), self.value("neighbours"), self.value("rule")), ship)

    def test_a_soup_that_was_run_outlasts_a_look_at_every_topology(self):
        self.enter("size", "70x30")
        self.enter("goal", "3")
        before = self.download()
        kinds = self.options("topology")
        for kind in kinds[1:] + kinds[-2::-1]:
            self.choose("topology", kind)
        self.assertEqual(self.download(), before)

    def test_cells_that_do_not_fit_outlast_a_drawing_and_are_mourned_after_a_run(self):
        self.draw_glider()
        self.enter("size", "1x5")
        self.pointer_at(2, 4).click().perform()
        self.assertEqual((self.text("population"), self.text("notice")), ("2", "4 cells did not fit."))
        self.click("step")
        self.assertIn("bring back the 4 cells", self.text("notice"))
        self.click("undo")
        self.enter("size", "5x5")
        self.assertEqual(self.grid(), (*GLIDER[:4], "*...."))

    def test_only_the_objects_in_sight_are_named_on_a_solid(self):
        row = "2o8b" * 6
        self.drop(f"#topolife 2 topology=torus:60x24\nx = 60, y = 24, rule = B3/S23\n{row}${row}11${row}${row}!")
        self.assertEqual(self.written_on_canvas(lambda: self.click("name-objects")), ["block"] * 12)
        self.assertIn(len(self.written_on_canvas(lambda: self.click("surface"))), range(2, 9))

    def test_a_file_past_16_mib_opens_and_a_large_world_is_saved_as_a_tree(self):
        self.browser.execute_script("""const rows = ('ob'.repeat(1500) + '$\\n').repeat(6000);
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([`x = 3000, y = 6000, rule = B3/S23\\n${rows}!`], 'large'));
            document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));""")
        self.assertEqual((self.errors(), self.text("population")), ([], "9000000"))
        saved = self.download().decode()
        self.click("clear")
        self.drop(saved)
        self.assertEqual((self.errors(), self.text("population")), ([], "9000000"))

    def test_what_is_asked_while_the_server_is_away_is_done_when_it_is_back(self):
        self.empty_grid()
        self.stop_server()
        self.enter("rule", "B36/S23")
        self.pointer_at(0, 0).click().perform()
        self.assertIn("does not answer", self.text("trouble"))
        self.start_server(self.port)
        self.await_that(lambda: self.text("population") == "1")
        self.look_away()
        self.assertEqual((self.errors(), self.text("setting")), ([], "B36/S23 on torus:5x5"))
        self.assertEqual(self.grid(), ("*....", *EMPTY[1:]))

    def test_steps_and_edits_keep_their_order_while_the_server_is_away(self):
        for advance, generation in ((lambda: self.click("step"), "1"), (lambda: self.enter("goal", "100"), "100")):
            self.empty_grid()
            self.stop_server()
            advance()
            self.assertIn("does not answer", self.text("trouble"))
            self.pointer_at(0, 0).click().perform()
            self.start_server(self.port)
            self.await_that(lambda: self.text("generation") == generation)  # noqa: B023
            self.assertEqual(self.text("population"), "1")


class TruthInFirefox(InFirefox, Truth):
    pass
