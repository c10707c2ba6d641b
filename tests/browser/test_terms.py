"""A table's true terms are shown before and during a game, and its true outcome after."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PHONE, SLOW, changed, duel
from tests.harness.clients import seat_players

pytestmark = pytest.mark.browser

DAY = 86_400


def test_house_rules_and_the_most_to_lose_show_wherever_the_table_does(new_visitor, service):
    visitor = new_visitor(service, PHONE)
    me, host, page = visitor.become_guest(), service.guest(), visitor.page
    game = host.post("/games", players=2, stake=5, options={"scoring": "per_card"}, clock=SLOW)

    def tells_the_terms(place):
        expect(place).to_contain_text("Scoring: By the card")
        expect(place).to_contain_text("A player can lose up to 65 chips.")

    visitor.open("/")
    line = page.locator(f'a[href="/play/{game["id"]}"]')
    expect(line).to_contain_text("Classic with house rules · Stake 5")
    tells_the_terms(line)
    line.click()
    tells_the_terms(page.locator(".sheet"))
    visitor.press("Take a seat")
    expect(page.locator(".playing h1")).to_contain_text("Classic with house rules · Stake 5")
    visitor.press("Rules")
    tells_the_terms(page.get_by_role("dialog"))
    me.move(game, action="resign")
    tells_the_terms(page.locator(".result"))
    visitor.sees("65 chips")


def test_a_spectator_on_a_phone_keeps_the_terms_in_view(new_visitor, service):
    visitor = new_visitor(service, {"width": 320, "height": 568})
    players = [service.guest(), service.guest()]

    visitor.open_game(seat_players(players, ruleset="thirteen", stake=3, clock=SLOW))

    heading = visitor.page.locator("h1")
    expect(heading).to_contain_text("Watching Thirteen · Stake 3")
    expect(heading).to_be_in_viewport(ratio=1)
    assert heading.evaluate("h => h.scrollWidth <= h.clientWidth")


def test_a_loss_on_the_clock_is_not_called_a_resignation(visitor, service):
    me, other = visitor.become_guest(), service.guest()
    # Until I open, as the other could be too late with a move as well.
    game = {"turn": 1}
    while game["turn"] != 0:
        game = seat_players([me, other], clock={"turn_seconds": 2, "missed_turns": 1})
    changed(me, game)

    visitor.open_game(game)

    visitor.sees("You lost on time.")
    expect(visitor.page.locator(".places .mine")).to_contain_text("Out of time")
    visitor.follow("Replay")
    visitor.page.get_by_role("slider").press("End")
    visitor.sees("You lose on time.")


def test_a_game_for_no_stake_is_scored_in_stakes_and_calls_me_you(visitor, service):
    me, other = visitor.become_guest(), service.guest()
    game, main = duel(me, other), visitor.page.locator("body")
    name = me.get("/me")["username"]
    visitor.open_game(game)
    expect(visitor.page.locator(".seat.bottom b").first).to_have_text("You")
    expect(main).not_to_contain_text(name)

    other.move(game, action="resign")

    expect(visitor.page.locator(".payments li")).to_have_text(
        f"{other.username} pays youLast place1 stakeResigning takes the worst free place."
    )
    expect(main).not_to_contain_text(name)
    visitor.follow("Replay")
    visitor.sees("The hands as they were dealt.")
    expect(main).not_to_contain_text(name)


def test_three_days_are_three_days_at_first(visitor, service):
    me, other = visitor.become_guest(), service.guest()
    game = seat_players([me, other], clock={"turn_seconds": 3 * DAY})
    if game["turn"] == 1:
        other.move(game)

    visitor.open("/")
    visitor.sees("3 days left")
    visitor.open_game(game)
    expect(visitor.page.get_by_role("timer")).to_have_text("3 days")


def test_the_statement_words_a_win_as_a_win_and_says_what_its_chart_covers(visitor, service):
    me, other = visitor.become_guest(), service.guest()
    for _ in range(25):
        me.post(f"/games/{me.post('/games', stake=1, private=True)['id']}/leave")
    other.move(seat_players([me, other], stake=4, clock=SLOW), action="resign")

    visitor.open("/account?holds")

    expect(visitor.page.locator(".ledger tbody tr").first).to_contain_text("They came last")
    extent = visitor.page.get_by_text("Only the latest 50 entries are drawn.")
    expect(extent).to_be_visible()
    visitor.press("Show more")
    expect(extent).to_be_hidden()
