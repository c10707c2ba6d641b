"""The replay's review, made by a real worker, and the drills and progress that come of it."""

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


def with_a_mistake(service, me):
    """Shedding the lowest card at every turn nearly always makes one. Also gives my worst."""
    players = [me, *(service.guest() for _ in range(3))]
    while True:
        game = play_together(players, seat_players(players, clock=SLOW))
        moves = reviewed(me, game)["moves"]
        mistakes = [move for move in moves if move["verdict"] in ("mistake", "blunder")]
        mine = [move for move in mistakes if move["seat"] == 0]
        worst = max(mine, key=lambda move: move["loss"], default=None)
        if worst and any(move["best"]["cards"] for move in mistakes):
            return game, mistakes, worst


def assert_fits(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(SERIOUS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def make(visitor, move):
    visitor.tap(*move["cards"])
    visitor.press(move["action"].title())


def test_a_review_opens_on_my_worst_move_and_leads_to_drills_and_my_progress(new_visitor, service):
    visitor, stranger = new_visitor(service, PHONE), new_visitor(service, PHONE)
    page, me = visitor.page, visitor.become_guest()
    game, mistakes, worst = with_a_mistake(service, me)
    moves, drills = me.get(f"/games/{game['id']}/record")["moves"], me.all("/me/drills")
    drill = next(d for d in drills if (d["game"], d["move"]) == (game["id"], worst["number"]))

    visitor.open(f"/replay/{game['id']}?review=1")
    visitor.sees(f"Move {worst['number']} of {game['move_count']}")
    note = page.locator(".review-note")
    expect(note).to_contain_text(worst["verdict"].title())
    visitor.sees("Your worst move")
    to_beat = (drill["view"]["table"] or {"cards": []})["cards"]
    expect(note.locator(".card text")).to_have_text([card[:-1] for card in to_beat])
    expect(page.locator(".review-advice")).to_contain_text(
        worst["why"]["detail"][:9] if worst["why"] else "No simple rule"
    )
    expect(page.locator(".review-advice")).to_be_in_viewport(ratio=1)
    assert_fits(page)

    visitor.press("Play it again")
    make(visitor, moves[worst["number"] - 1])
    visitor.sees("Not this one.")
    visitor.press("Try again")
    make(visitor, worst["best"])
    visitor.sees("Right!")
    visitor.press("Back to the review")
    assert [d["due_at"] for d in me.all("/me/drills")] == [d["due_at"] for d in drills]

    visitor.follow("Drills")
    visitor.sees("Find a better move")
    first = drills[0]
    judged = me.get(f"/games/{first['game']}/review")["moves"]
    make(visitor, next(move["best"] for move in judged if move["number"] == first["move"]))
    visitor.sees("This drill comes back in 1 day.")
    assert_fits(page)
    visitor.follow("Progress")
    expect(page.locator(".luck-chart li")).to_have_count(me.get("/me/insights")["games"])
    assert_fits(page)

    # In another browser it shows as finished, unasked.
    page = stranger.page
    stranger.open(f"/replay/{game['id']}")
    expect(page.locator(".review-chart polyline")).to_have_count(4)
    expect(page.locator(".review-chart circle")).to_have_count(len(mistakes))
    expect(page.locator(".review-totals tbody tr")).to_have_count(4)
    at, mistake = next((at, move) for at, move in enumerate(mistakes) if move["best"]["cards"])
    page.locator(".review-mistakes button").nth(at).click()
    page.reload()
    stranger.sees(f"Move {mistake['number']} of {game['move_count']}")
    expect(page.locator(".review-note")).to_contain_text(mistake["verdict"].title())
    better = page.locator(".review-advice .card text")
    expect(better).to_have_text([card[:-1] for card in mistake["best"]["cards"]])
    expect(better.first).to_be_in_viewport(ratio=1)


def test_the_page_waits_for_a_review_that_it_is_the_first_to_ask_for(new_visitor, service):
    visitor = new_visitor(service, PHONE, locale="vi")
    me = visitor.become_guest()
    game = me.post("/games", players=2, bots=["master"], private=True, clock=SLOW)
    me.move(game, action="resign")
    visitor.open(f"/replay/{game['id']}")
    note_has_shown = visitor.watch(".review-note")

    visitor.press("Phân tích ván này")

    note_has_shown("Đang phân tích ván bài…")
    expect(visitor.page.locator(".review-chart polyline")).to_have_count(2, timeout=300_000)
    visitor.sees("Ván này bạn không đi nước sai nào.")
