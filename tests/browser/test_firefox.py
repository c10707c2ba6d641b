"""The main journey, in Firefox.

Playwright drives only its own build of Firefox, so the stock one is driven by Mozilla's Marionette.
"""

import re
import shutil

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.marionette import Marionette

from tests.browser.visitors import PATIENCE_MS, changed, fresh_name
from tests.harness.clients import PASSWORD, simple_move

pytestmark = pytest.mark.browser


class Firefox:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def until(self, condition, message):
        # A Wait counts from when it is made, so one cannot serve twice.
        redrawn = (errors.NoSuchElementException, errors.StaleElementException)
        wait = Wait(self.driver, timeout=PATIENCE_MS / 1000, ignored_exceptions=redrawn)
        return wait.until(condition, message=message)

    def open(self, path):
        self.driver.navigate(self.url + path)

    def find(self, query):
        """By XPath or a CSS selector, once it is shown and ready for use."""

        def usable(driver):
            found = driver.find_elements(By.XPATH if query[0] == "/" else By.CSS_SELECTOR, query)
            return next((one for one in found if one.is_displayed() and one.is_enabled()), None)

        return self.until(usable, query)

    def click(self, query):
        # What was found may be drawn again before it is clicked.
        self.until(lambda _: self.find(query).click() or True, query)

    def press(self, name):
        self.click(f"//*[self::button or self::a][normalize-space()='{name}']")

    def enter(self, name, text):
        field = self.find(f"[name={name}]")
        field.clear()
        field.send_keys(text)

    def sees(self, text):
        self.until(lambda _: text in self.find("body").text, text)

    def catches_up_with(self, game):
        self.find(f".playing[data-version='{game['version']}']")


@pytest.fixture
def firefox(service, tmp_path):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "This test needs Firefox on PATH."
    place = {"workspace": str(tmp_path), "gecko_log": str(tmp_path)}
    driver = Marionette(bin=path, app="fxdesktop", port=0, headless=True, **place)
    try:
        driver.start_session()
        # Narrow enough for a phone's layout.
        driver.set_window_rect(width=500, height=900)
        yield Firefox(driver, service.url)
    finally:
        driver.cleanup()


def test_a_newcomer_signs_up_plays_a_friend_and_looks_back(firefox, service):
    name, friend = fresh_name(), service.guest()
    firefox.open("/")
    firefox.press("Sign up")
    firefox.enter("username", name)
    firefox.enter("password", PASSWORD)
    firefox.press("Sign up")
    firefox.press("New table")
    firefox.find("[name=players] [value='2']").click()
    firefox.find("[name=turn_seconds] [value='600']").click()
    firefox.enter("stake", "7")
    firefox.press("Open the table")
    link = firefox.find(".copyable [readonly]").get_property("value")
    id, code = re.search(r"/play/(.+)\?invite_code=(.+)", link).groups()
    me = service.anonymous()
    me.use(me.post("/tokens", username=name, password=PASSWORD)["token"])

    game = friend.post(f"/games/{id}/join", invite_code=code)
    firefox.find(".hand")
    firefox.driver.refresh()
    while (game := me.look(game))["status"] == "active":
        if game["turn"] == 1:
            friend.move(game)
            continue
        firefox.catches_up_with(game)
        move = simple_move(game)
        for card in move.get("cards", []):
            firefox.find(f".hand [data-card='{card}']").send_keys(" ")
        firefox.press(move["action"].title())
        changed(me, game)

    won = game["result"]["places"][0] == 1
    firefox.sees("Verified: the shuffle")
    firefox.sees("1,007" if won else "993")
    firefox.press("Replay")
    firefox.press("Next move")
    firefox.sees(f"Move 1 of {game['move_count']}")
    firefox.click(".purse")
    firefox.sees(f"{'From' if won else 'To'} {friend.username}")
    firefox.click("#masthead button[lang=vi]")
    firefox.sees("Sao kê")
