"""The lessons and the rule book, for someone with no account."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_review import assert_fits

pytestmark = pytest.mark.browser

SMALL_PHONE = {"width": 320, "height": 568}
# Each lesson's tasks, and each task's moves.
SOLUTIONS = [
    ["JS", "5H", "2S"],
    ["9C 9H", "8H 9S 10D", "5S 6D 7C 8H, JS JD"],
    ["3S 3D", "AH, 3S 4D 5C", "pass, 7C 8D 9H"],
    ["6S 6C 6D 6H", "4S 4D 5C 5H 6S 6D", "KS, 8S 8C 8D 8H, 3D"],
    ["2H, KD, 3S", "6S 6H, 9D 9H, 4C", "4S, 2H, 7D"],
    ["10D", "10D 10H", "2H, 5C"],
]


def play(visitor, moves):
    for move in moves.split(", "):
        visitor.sees("Your turn")
        if move == "pass":
            prompt_has_shown = visitor.watch(".board-prompt")
            visitor.press("Pass")
            prompt_has_shown("")
            continue
        visitor.tap(*move.split())
        visitor.press("Play")
        expect(visitor.page.locator(f'.hand [data-card="{move.split()[0]}"]')).to_have_count(0)


def test_every_lesson_can_be_won_and_is_then_ticked(new_visitor, service):
    visitor = new_visitor(service, SMALL_PHONE)
    page = visitor.page
    visitor.open("/")
    visitor.follow("How to play")
    page.get_by_role("link", name="Higher cards").click()
    for lesson in SOLUTIONS:
        for number, moves in enumerate(lesson, 1):
            expect(page.locator(".steps .reached")).to_have_count(number)
            play(visitor, moves)
            visitor.sees("Well played!")
            if number < len(lesson):
                visitor.press("Continue")
        visitor.follow("Lessons" if lesson is SOLUTIONS[-1] else "Next lesson")
    expect(page.locator(".lesson-list .gain")).to_have_count(len(SOLUTIONS))
    assert_fits(page)
    assert page.context.request.get("/api/v1/me").status == 401


def test_the_referee_explains_a_refusal_and_a_lost_hand_is_played_again(new_visitor, service):
    visitor = new_visitor(service, SMALL_PHONE)
    page = visitor.page
    visitor.open("/learn/singles")
    visitor.tap("7D")
    visitor.press("Play")
    expect(page.locator(".board-prompt.refused")).to_contain_text("8♠")
    assert_fits(page)
    visitor.press("Pass")
    visitor.sees("You passed, but you can beat it.")

    visitor.open("/learn/endings")
    play(visitor, "3S")
    visitor.sees("The coach went out first.")
    visitor.press("Try again")
    assert visitor.hand() == ["3S", "KD", "2H"]


def test_each_rule_set_has_its_rules_and_its_examples_are_legal_there(new_visitor, service):
    visitor = new_visitor(service, SMALL_PHONE, locale="vi")
    page, api = visitor.page, service.anonymous()
    visitor.open("/rules")
    for ruleset in api.all("/rulesets"):
        page.get_by_label("Luật chơi").select_option(ruleset["name"])
        expect(page).to_have_url(re.compile(f"ruleset={ruleset['name']}$"))
        examples = (
            page.locator(".examples")
            .first.locator(".fan")
            .evaluate_all(
                "fans => fans.map(fan => [...fan.children].map(card => card.dataset.card))"
            )
        )
        for cards in examples:
            position = {"ruleset": ruleset["name"], "hands": [cards, ["AS"]], "opener": 0}
            assert cards in api.post("/referee", **position)["legal_plays"][0]
        suits_in_the_run = len({card[-1] for card in examples[4]})
        assert (suits_in_the_run == 1) == ruleset["rules"]["follow_suit"]
    visitor.open("/rules?ruleset=northern")
    visitor.sees("Đôi phải đồng màu")
    assert_fits(page)
