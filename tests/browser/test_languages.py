"""English and Vietnamese."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.rulesets import RULESETS
from tests.browser.visitors import duel

pytestmark = pytest.mark.browser


def test_every_rule_set_has_a_name_in_words(visitor):
    visitor.open("/")

    names = visitor.page.get_by_label("Rule set").locator("option").all_text_contents()
    assert len(names) == len(RULESETS)
    assert not set(names) & set(RULESETS)


def test_a_language_with_more_forms_gets_the_one_for_the_number(visitor):
    forms = [0 if n % 10 == 1 and n % 100 != 11 else 1 if n % 10 == 2 else 2 for n in range(200)]
    words = {"texts": {"{n} card": ["{n} a", "{n} b", "{n} c"]}, "forms": forms}
    visitor.page.route("**/assets/*/vi.json", lambda route: route.fulfill(json=words))
    visitor.open("/")
    visitor.press("Tiếng Việt")
    expect(visitor.button("English")).to_be_visible()

    said = visitor.page.evaluate("""async () => {
        const { modules } = await import(document.scripts.page.src);
        const { plural } = modules["base/language.js"];
        return [1, 2, 11, 311, 321].map((n) => plural("{n} card", "{n} cards", { n }));
    }""")

    assert said == ["1 a", "2 b", "11 c", "311 c", "321 a"]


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
    visitor.sees(RULESETS["classic"].description.to("vi"))
