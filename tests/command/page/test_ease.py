"""Nothing is in the way, and the user is never left waiting with no word."""

from browser import EMPTY, Page
from selenium.webdriver import Keys

PINK = "r > 190 && g < 60"
IS_IN_VIEW = """const {top, bottom} = arguments[0].getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight && bottom > top;"""


class Ease(Page):
    def count_questions(self):
        self.browser.execute_script("""const send = fetch;
            window.questions = 0;
            window.fetch = (...request) => (++window.questions, send(...request));""")

    def hold_answers(self, action, answer):
        """From now on, the server seems never to finish this action."""
        self.browser.execute_script(
            """const [send, action, answer] = [fetch, ...arguments];
            window.fetch = (path, request) => path !== `/do/${action}` ? send(path, request) :
              new Promise((resolve, reject) => setTimeout(
                  () => request.signal.aborted ? reject() :
                    resolve(new Response(answer + '\\n', {status: 202})), 20));""",
            action,
            answer,
        )

    def test_the_hint_about_four_dimensions_can_be_taken(self):
        self.choose("topology", "box")
        self.enter("size", "8x8x4x4")
        self.assertEqual((self.errors(), self.value("neighbours")), ([], "moore"))
        self.assertGreater(int(self.text("population")), 300)
        self.enter("size", "20x20")
        self.assertEqual(self.value("neighbours"), "hex-rows")

    def test_a_long_wait_shows_and_can_be_stopped(self):
        self.hold_answers("objects", "{}")
        self.part("name-objects").click()
        self.await_that(self.part("stop").is_displayed)
        self.click("stop")
        self.assertEqual((self.errors(), self.part("stop").is_displayed()), ([], False))
        self.click("step")
        self.assertEqual(self.text("generation"), "1")

    def test_a_replay_that_is_stopped_stays_where_it_had_come_to(self):
        self.draw_glider()
        self.enter("goal", "20")
        self.hold_answers("change", '{"elapsed": "8"}')
        self.pointer_at(4, 4).click().perform()
        self.await_that(self.part("stop").is_displayed)
        self.click("stop")
        self.assertEqual(self.text("generation"), "8")
        self.browser.refresh()
        self.click("undo")
        self.assertEqual((self.text("generation"), self.text("population")), ("20", "6"))

    def test_many_clicks_are_sent_again_as_one(self):
        self.drop("#topolife 2 topology=torus:50x50\nx = 0, y = 0, rule = B3/S23\n!")
        self.press((Keys.ENTER + Keys.RIGHT) * 30)
        self.stop_server()
        self.start_server(self.port)
        self.count_questions()
        self.click("zoom-in")
        self.click("step")
        self.assertEqual(self.text("population"), "84")
        self.assertLess(self.browser.execute_script("return questions"), 20)

    def test_the_list_of_objects_is_in_view_leads_to_them_and_goes_on_a_rewind(self):
        self.choose("classic", "r-pentomino")
        self.click("name-objects")
        self.assertTrue(self.browser.execute_script(IS_IN_VIEW, self.part("settlement")))
        glider = self.part("objects").find_elements("tag name", "button")[1]
        self.assertEqual(self.written_on_canvas(glider.click), ["glider"])
        self.click("rewind")
        self.assertFalse(self.part("settlement").is_displayed())

    def test_a_drag_goes_on_drawing_and_only_the_eraser_rubs_out(self):
        self.empty_grid()
        for start, end in ((0, 2), (2, 4)):
            self.pointer_at(start, 0).click_and_hold().perform()
            self.pointer_at(end, 0).release().perform()
        self.click("erase")
        self.assertEqual(self.grid(), ("*****", *EMPTY[1:]))
        self.pointer_at(1, 0).click_and_hold().perform()
        self.pointer_at(3, 0).release().perform()
        self.look_away()
        self.assertEqual(self.grid(), ("*...*", *EMPTY[1:]))

    def test_an_error_moves_nothing(self):
        before = self.part("clear").rect
        self.enter("rule", "B3/Q23")
        self.assertTrue(self.browser.execute_script(IS_IN_VIEW, self.part("rule-error")))
        self.assertEqual(self.part("clear").rect, before)

    def test_control_z_in_a_field_leaves_the_world(self):
        self.draw_glider()
        for field in ("goal", "rule", "pattern"):
            self.part(field).send_keys(Keys.CONTROL + "z")
            self.assertEqual(self.text("population"), "5", field)

    def test_one_can_draw_after_clearing_a_vast_world(self):
        for header in ("x = 0, y = 0", "#topolife 2 topology=torus:9000x9000\nx = 0, y = 0"):
            self.drop(header + "\n2o$2o5000$7000b2o$7000b2o!")
            self.click("clear")
            self.pointer_at(2, 2).click().perform()
            self.assertEqual(self.text("population"), "1")

    def test_seams_show_from_the_start(self):
        self.choose("neighbours", "moore")
        self.click("surface")
        self.click("clear")
        self.choose("topology", "projective")
        self.assertGreater(self.pixels_that("r > g + 40") - self.pixels_that(PINK), 1000)
        self.choose("topology", "klein")
        self.assertGreater(self.pixels_that(PINK), 2000)

    def test_a_phone_has_borders_large_buttons_and_a_way_to_the_menus(self):
        self.click("clear")
        self.become_phone(390, 800)
        self.assertGreater(self.pixels_that("r > 238"), 10000)
        for button in self.browser.find_elements("css selector", "main button"):
            self.assertTrue(not button.is_displayed() or min(button.size.values()) >= 44, button.text)
        self.touch([(2, 2)], [(2, 1)], [(2, 0)])
        self.assertEqual(self.browser.execute_script("return scrollY"), 0)
        self.click("fit")
        self.touch([(2, 4.4)], [(2, 3.5)], [(2, 2.5)])
        self.await_that(lambda: self.browser.execute_script("return scrollY > 0"))

    def test_the_screen_reader_hears_what_becomes_of_the_cell(self):
        self.empty_grid()
        for keys, state in ((Keys.RIGHT, 0), (Keys.ENTER, 1), ("n", 0)):
            self.press(keys)
            spoken = f"Cell (3, 2), state {state}"
            self.await_that(lambda: self.part("spoken").get_attribute("textContent") == spoken)  # noqa: B023
