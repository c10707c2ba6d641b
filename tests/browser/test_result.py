"""The resign dialog and the result say what a game costs, and why."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import SLOW, fresh_name
from tests.harness.clients import PASSWORD, Client, seat_players

pytestmark = pytest.mark.browser


def test_resigning_before_a_first_card_is_priced_and_then_explained(new_visitor, service):
    visitor = new_visitor(service, {"width": 320, "height": 640})
    page, me = visitor.page, visitor.become(fresh_name())
    other = Client(service.url).sign_up(username=fresh_name("Minh"), password=PASSWORD)
    terms = {"ruleset": "southern_full", "options": {"instant_wins": []}, "stake": 3}
    game = seat_players([me, other], clock=SLOW, **terms)
    other.ok("PUT", f"/me/blocks/{me.get('/me')['username']}")
    visitor.open_game(game)

    visitor.press("Resign")
    visitor.sees("Resigning before playing a card counts as being frozen.")
    quoted = re.search(r"and pay (\d+) chips", page.locator("dialog").inner_text())[1]
    page.route("**/verify", lambda route: route.abort())
    visitor.press("Resign")

    visitor.sees("The record will be checked when the connection is back.")
    page.unroute("**/verify")
    visitor.sees("Verified: the shuffle")
    assert me.get("/me")["balance"] == 1000 - int(quoted)
    expect(page.locator(".payments")).to_contain_text("counts as being frozen")
    visitor.sees("There can be no rematch with these players.")
    expect(visitor.button("Rematch")).to_be_hidden()
    expect(page.locator(".mine .rating-change")).to_be_visible()
    cards = page.locator(".my-cards .card")
    expect(cards).to_have_count(13)
    # Enough of each card shows for its rank and suit, which take the left two fifths.
    first, second = (cards.nth(n).bounding_box() for n in (0, 1))
    assert second["x"] - first["x"] >= max(14, 0.4 * first["width"])

    winner = new_visitor(service)
    winner.post("/session", username=other.username, password=PASSWORD)
    winner.open_game(game)
    winner.sees("Your rating did not move.")
    winner.sees("Rated only for Lân")
