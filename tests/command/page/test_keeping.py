"""Work is never lost."""

from browser import EMPTY, GLIDER, Page
from selenium.webdriver import ActionChains, Keys


class Keeping(Page):
    def test_a_reload_and_back_keep_the_drawing_and_its_history(self):
        self.draw_glider()
        self.browser.refresh()
        self.assertEqual(self.grid(), GLIDER)
        self.enter("rule", "B36/S23")
        self.browser.get(self.address + "/style.css")
        self.browser.back()
        self.assertEqual(self.grid(), GLIDER)
        self.assertEqual([self.value(name) for name in ("size", "neighbours", "rule")], ["5x5", "moore", "B36/S23"])
        self.click("undo")
        self.click("undo")
        self.assertEqual(self.text("population"), "4")

    def test_another_space_takes_the_cells_that_fit_and_the_rule(self):
        self.draw_glider()
        self.enter("rule", "B34/S23")
        self.enter("size", "6x6")
        for name, value in (
            ("topology", "klein"),
            ("topology", "infinite"),
            ("topology", "box"),
            ("neighbours", "hex"),
        ):
            self.choose(name, value)
            self.assertEqual((self.text("population"), self.value("rule")[:7]), ("5", "B34/S23"), value)
        self.choose("neighbours", "moore")
        self.enter("size", "2x5")
        self.assertEqual((self.text("population"), self.text("notice")), ("3", "2 cells did not fit."))
        self.enter("size", "4x4x4")
        self.assertEqual(self.text("population"), "5")
        self.choose("topology", "penrose")
        self.assertEqual(self.text("notice"), "5 cells did not fit.")
        self.choose("topology", "torus")
        self.enter("size", "5x5")
        self.assertEqual(self.grid(), GLIDER)

    def test_a_bad_or_empty_rule_changes_nothing(self):
        before = self.snapshot()
        for rule in ("B2/S347", "", "B3/Q23"):
            self.enter("rule", rule)
            self.assertNotEqual(self.text("rule-error"), "", rule)
            self.assertEqual((self.snapshot(), self.value("neighbours")), (before, "hex-rows"))
        self.click("step")
        self.assertIn("Q23", self.text("rule-error"))
        self.enter("rule", "B2/S3V")
        self.assertEqual((self.errors(), self.value("neighbours")), ([], "von-neumann"))

    def test_undo_redo_and_rewind(self):
        self.draw_glider()
        self.click("play")
        self.await_that(lambda: int(self.part("generation").text) > 2)
        self.click("play")
        reached = self.text("generation")
        self.click("rewind")
        self.assertEqual((self.text("generation"), self.grid()), ("0", GLIDER))
        self.click("undo")
        self.assertEqual(self.text("generation"), reached)
        self.click("undo")
        self.click("clear")
        self.assertEqual(self.grid(), EMPTY)
        self.click("undo")
        self.assertEqual(self.grid(), GLIDER)
        self.click("redo")
        self.assertEqual(self.grid(), EMPTY)

    def test_control_z_undoes_the_drawing_and_not_a_field(self):
        self.empty_grid()
        self.enter("size", "7x7")
        self.pointer_at(2, 2).click().perform()
        ActionChains(self.browser).key_down(Keys.CONTROL).send_keys("z").key_up(Keys.CONTROL).perform()
        self.look_away()
        self.assertEqual((self.text("population"), self.value("size")), ("0", "7x7"))

    def test_a_circuit_outlasts_a_trial_of_another_rule(self):
        self.drop("#topolife 2 topology=box:5x5\nx = 5, y = 1, rule = WireWorld\nBA3C!")
        circuit = self.grid()
        self.assertEqual(circuit[2], "2*333")
        self.enter("rule", "B36/S23")
        self.assertEqual(self.grid()[2], "*****")
        self.enter("rule", "WireWorld")
        self.assertEqual(self.grid(), circuit)

    def test_it_outlasts_the_server(self):
        self.draw_glider()
        self.enter("goal", "20")
        self.stop_server()
        self.pointer_at(4, 4).click().perform()
        self.assertIn("does not answer", self.text("trouble"))
        self.start_server(self.port)
        self.await_that(lambda: self.text("population") == "6")
        self.look_away()
        self.assertEqual((self.text("generation"), self.grid()), ("20", (*GLIDER[:4], "....*")))
        self.assertIn(b"bo$2bo$3o2$4bo!", self.download())

    def test_tabs_keep_their_own_work(self):
        self.draw_glider()
        first = self.browser.current_window_handle
        for _ in range(9):
            self.browser.switch_to.new_window("tab")
            self.browser.get(self.address)
            self.settle()
            self.click("clear")
            self.browser.close()
            self.browser.switch_to.window(first)
        self.browser.refresh()
        self.assertEqual(self.grid(), GLIDER)
        self.click("step")
        self.assertEqual(self.text("generation"), "1")

    def test_a_download_reopens_in_its_own_space(self):
        self.choose("classic", "gun")
        gun = self.download().decode()
        self.choose("topology", "torus")
        self.drop(gun)
        self.assertEqual(self.text("setting"), "B3/S23 on infinite")
        self.choose("topology", "klein")
        self.click("here")
        self.drop(gun)
        self.assertEqual((self.value("topology"), self.text("population")), ("klein", "36"))

    def test_a_graph_and_a_mesh_reopen(self):
        for kind, text in (("graph", 'é b\nb "c d"\n'), ("mesh", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n")):
            self.choose("topology", kind)
            self.drop(text)
            self.click("clear")
            self.press(Keys.ENTER + Keys.TAB)
            before, saved = self.snapshot(), self.download().decode()
            self.choose("classic", "glider")
            self.drop(saved)
            self.assertEqual((self.errors(), self.value("topology"), self.text("population")), ([], kind, "1"))
            self.assertEqual(self.snapshot(), before)
