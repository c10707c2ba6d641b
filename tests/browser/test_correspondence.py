"""Slow games on a phone: holidays, what was missed, and the next game."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.accounts.notices.push_service import PushService
from tests.browser.pushes import Phone, telling_the_service
from tests.browser.visitors import PHONE, changed
from tests.harness.clients import seat_players
from tests.helpers import at
from tests.receiver import receiving

pytestmark = pytest.mark.browser

DAY = 86400


@pytest.fixture
def visitor(new_visitor, service):
    return new_visitor(service, PHONE)


def waiting_for(me, other, days=1, **terms):
    """A slow game of two in which the other has just played, and it is my turn."""
    while True:
        game = seat_players([me, other], clock={"turn_seconds": days * DAY}, **terms)
        if game["turn"] == 1:
            other.move(game)
            return me.look(game)
        me.move(game, action="resign")


def in_days(days):
    return datetime.now(UTC).replace(second=0, microsecond=0) + timedelta(days=days)


def plan_return(visitor, until):
    """The browser is in this machine's time zone."""
    visitor.enter("Back on", f"{until.astimezone():%Y-%m-%dT%H:%M}")


def test_after_a_move_one_tap_goes_to_the_most_pressing_game(visitor, service):
    me, other = visitor.become_guest(), service.guest()
    later, first, sooner = (waiting_for(me, other, days) for days in (3, 2, 1))
    onward = visitor.page.locator("a.next-game")
    visitor.open_game(first)
    visitor.sees("Since the deal")
    expect(onward).to_be_hidden()

    for game, following, waiting in ((first, sooner, "2 games wait"), (sooner, later, "1 game")):
        visitor.move(game)
        expect(onward).to_contain_text(waiting)
        onward.click()
        expect(visitor.page).to_have_url(f"/play/{following['id']}")
        visitor.sees("Since the deal")

    visitor.move(later)
    visitor.catches_up_with({"version": later["version"] + 1})
    expect(onward).to_be_hidden()


def test_the_table_shows_what_happened_since_my_last_turn(visitor, service):
    players = [visitor.become_guest(), service.guest(), service.guest()]
    game = seat_players(players, clock={"turn_seconds": DAY})
    while not (game["turn"] == 0 and game["move_count"] >= 3):
        game = players[game["turn"]].move(game)
    moves = players[0].all(f"/games/{game['id']}/moves")
    mine = max(move["number"] for move in moves if move["seat"] == 0)
    names = [players[move["seat"]].username for move in moves[mine:]]
    assert names
    visitor.open_game(game)

    expect(visitor.page.locator(".since")).to_contain_text(names[-1])
    visitor.page.get_by_role("button", name="Since your last turn").click()
    expect(visitor.page.locator("dialog li")).to_contain_text(names)
    expect(visitor.page.locator("dialog li")).to_have_count(len(names))


def test_a_holiday_is_shown_to_me_and_my_opponent_until_i_am_back(visitor, new_visitor, service):
    opponent = new_visitor(service, PHONE, "vi-VN")
    me, other = visitor.become_guest(), opponent.become_guest()
    game = waiting_for(me, other)
    opponent.open_game(game)
    visitor.open("/account/settings")
    visitor.sees("Holiday left: 30 days")

    plan_return(visitor, in_days(31))
    visitor.press("Start my holiday")
    refusal = visitor.page.locator(".field-error")
    expect(refusal).to_contain_text("you must be back by")
    expect(refusal).not_to_contain_text("Z.")
    plan_return(visitor, until := in_days(10))
    visitor.press("Start my holiday")
    visitor.sees("Holiday left: 20 days")
    assert datetime.fromisoformat(me.get("/me")["holiday"]["until"]) == until

    expect(opponent.page.locator(".badge.away")).to_contain_text("Nghỉ phép đến")
    opponent.press("Nghỉ phép")
    opponent.sees("Phép còn lại: 20 ngày")

    visitor.open("/")
    visitor.press("I am back")
    visitor.sees("Your clocks run again")
    expect(opponent.page.locator(".badge.away")).to_have_count(0)
    assert me.get("/me")["holiday"]["until"] is None


def play_longest(visitor, me, game):
    """On the page, or a pass if there is no play. Gives the game after it."""
    visitor.catches_up_with(game := me.look(game))
    visitor.tap(*(cards := max(game["you"]["legal_plays"], key=len, default=[])))
    visitor.press("Play" if cards else "Pass")
    return changed(me, game)


def give_way(player, game):
    player.move(game, **({"action": "pass"} if game["table"] else {}))


def test_a_game_is_played_from_notification_to_notification(new_visitor, start_service):
    service = start_service(TIENLEN_WEBHOOK_ALLOW="127.0.0.1/32")
    with receiving(kind=PushService) as push_service:
        phone = Phone(visitor := new_visitor(service, PHONE), push_service)
        me, friend = visitor.become_guest(), service.guest()
        visitor.open_game(game := waiting_for(me, friend))
        game = play_longest(visitor, me, game)
        visitor.press("Notify me")
        visitor.sees("Notifications are on.")
        visitor.press("Holidays")
        plan_return(visitor, until := in_days(10))
        visitor.press("Start my holiday")
        visitor.sees("On holiday until")

        service.restart()
        with telling_the_service(visitor, on_screen=""):
            visitor.open("/")
        give_way(friend, game)
        phone.receive("your_turn")
        assert datetime.fromisoformat(me.look(game)["deadline"]) == until + timedelta(days=1)
        # The holiday runs out, and I am told again.
        soon = datetime.now(UTC) + timedelta(seconds=6)
        me.ok("PUT", "/me/holiday", {"until": soon.isoformat()})

        while game["status"] == "active":
            phone.receive("your_turn")
            (shown,) = phone.notifications()
            assert shown["title"] == f"Your turn against {friend.username}"
            phone.tap(shown["url"])
            game = play_longest(visitor, me, game)
            if game["status"] == "active":
                with telling_the_service(visitor, on_screen=""):
                    visitor.page.locator('header a[href="/"]').first.click()
                give_way(friend, game)

        visitor.sees("Replay")
        assert {move["by"] for move in me.all(at(game, "/moves"))} == {"player"}
