"""The replay's review, made by a real worker."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import AXE, SERIOUS
from tests.browser.visitors import PHONE, SLOW
from tests.harness.clients import play_together, seat_players
from tests.harness.processes import eventually

pytestmark = pytest.mark.browser


def reviewed(client, game):
    path = f"/games/{game['id']}/review"
    eventually(lambda: client.post(path)["status"] == "ready", seconds=300)
    return client.get(path)


def with_a_mistake(service):
    """Shedding the lowest card at every turn nearly always makes one."""
    players = [service.guest() for _ in range(4)]
    while True:
        game = play_together(players, seat_players(players, clock=SLOW))
        moves = reviewed(players[0], game)["moves"]
        mistakes = [move for move in moves if move["verdict"] in ("mistake", "blunder")]
        if any(move["best"]["cards"] for move in mistakes):
            return game, mistakes


def test_the_replay_marks_mistakes_shows_the_better_play_and_charts_the_stakes(
    new_visitor, service
):
    game, mistakes = with_a_mistake(service)
    visitor = new_visitor(service, PHONE)
    page = visitor.page
    visitor.open(f"/replay/{game['id']}")

    visitor.press("Review this game")

    expect(page.locator(".review-chart polyline")).to_have_count(4)
    expect(page.locator(".review-chart circle")).to_have_count(len(mistakes))
    expect(page.locator(".review-totals tbody tr")).to_have_count(4)
    at, mistake = next((at, move) for at, move in enumerate(mistakes) if move["best"]["cards"])
    page.locator(".review-mistakes button").nth(at).click()
    page.reload()
    visitor.sees(f"Move {mistake['number']} of {game['move_count']}")
    note = page.locator(".review-note")
    expect(note).to_contain_text(mistake["verdict"].title())
    expect(note).to_be_in_viewport(ratio=1)
    expect(note.locator(".card text")).to_have_text([c[:-1] for c in mistake["best"]["cards"]])
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(SERIOUS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_page_waits_for_a_review_that_it_is_the_first_to_ask_for(new_visitor, service):
    visitor = new_visitor(service, PHONE, locale="vi")
    me = visitor.become_guest()
    game = me.post("/games", players=2, bots=["master"], private=True, clock=SLOW)
    me.move(game, action="resign")
    visitor.open(f"/replay/{game['id']}")

    visitor.press("Phân tích ván này")

    visitor.sees("Đang phân tích ván bài…")
    expect(visitor.page.locator(".review-chart polyline")).to_have_count(2, timeout=300_000)
