"""English and Vietnamese."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.rulesets import RULESETS
from tests.browser.visitors import duel

pytestmark = pytest.mark.browser

WORDS = """async () => {
    const files = ["account", "game", "lobby", "rules", "table"];
    const modules = await Promise.all(files.map((name) => import(`/static/page/words/${name}.js`)));
    return modules.flatMap((module) => Object.entries(Object.values(module)[0]));
}"""


def test_both_languages_have_the_same_keys_and_fill_in_the_same_values(visitor):
    visitor.open("/")
    entries = visitor.page.evaluate(WORDS)

    words = dict(entries)
    assert len(words) == len(entries)
    assert {f"ruleset.{name}" for name in RULESETS} <= set(words)
    for key, wordings in entries:
        assert len(wordings) == 2, key
        assert all(wordings), key
        english, vietnamese = (set(re.findall(r"{\w+}", text)) for text in wordings)
        assert english == vietnamese, key


def test_a_vietnamese_browser_gets_vietnamese(new_visitor, service):
    visitor = new_visitor(service, locale="vi-VN")
    visitor.open_game(duel(visitor.become_guest(), service.guest()))

    expect(visitor.page).to_have_title(re.compile("Tới lượt bạn"))
    visitor.press("Luật")
    visitor.sees("3 đôi thông chặt được một heo.")


def test_the_chosen_language_is_remembered_and_asked_of_the_api(visitor):
    visitor.open("/")
    visitor.press("Tiếng Việt")
    visitor.sees("Chơi ngay với máy")

    visitor.open("/new")

    expect(visitor.page.locator("html")).to_have_attribute("lang", "vi")
    visitor.sees(RULESETS["classic"].description.vi)
