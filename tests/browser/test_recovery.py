"""Reloads, lost connections and restarts neither lose a move nor make it twice."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import changed, duel

pytestmark = pytest.mark.browser

MOVES = "**/moves"


def is_move(request):
    return request.method == "POST" and request.url.endswith("/moves")


def moves_since(client, game):
    made = client.all(f"/games/{game['id']}/moves?after_move={game['move_count']}")
    return [(move["action"], move["cards"]) for move in made]


def test_a_reload_and_a_restart_in_mid_game_lose_nothing(new_visitor, start_service):
    service = start_service()
    visitor = new_visitor(service)
    me, other = visitor.become_guest(), service.guest()
    game = duel(me, other)
    first, second, *rest = game["you"]["hand"]
    visitor.open_game(game)
    visitor.page.reload()
    visitor.catches_up_with(game)
    assert visitor.hand() == [first, second, *rest]

    service.stop()
    visitor.sees("Connection lost")
    visitor.move(game)
    service.restart()

    changed(me, game)
    other.move(game, action="pass")
    later = me.look(game)
    visitor.move(later)
    visitor.catches_up_with(changed(me, later))
    assert moves_since(me, game) == [("play", [first]), ("pass", []), ("play", [second])]
    assert visitor.hand() == rest
    visitor.press("Moves")
    expect(visitor.page.locator(".history li")).to_have_count(game["move_count"] + 3)


@pytest.mark.parametrize("lost", ["request", "answer"])
def test_a_move_in_flight_at_a_reload_is_made_once(visitor, service, lost):
    me, page = visitor.become_guest(), visitor.page
    game = duel(me, service.guest())
    visitor.open_game(game)
    page.route(MOVES, lambda route: route.abort())
    if lost == "answer":
        page.route(MOVES, lambda route: (route.fetch(), route.abort()), times=1)

    with page.expect_event("requestfailed", is_move) as failed:
        visitor.move(game)
    page.reload()
    with page.expect_response(lambda response: is_move(response.request)) as answered:
        # Not unroute, which can let through a request that the page sees fail.
        page.route(MOVES, lambda route: route.continue_())

    answer = answered.value
    assert answer.status == 201
    assert ("idempotent-replayed" in answer.headers) == (lost == "answer")
    assert answer.request.headers["idempotency-key"] == failed.value.headers["idempotency-key"]
    assert answer.request.post_data_json["version"] == game["version"]
    assert moves_since(me, game) == [("play", game["you"]["hand"][:1])]


def test_the_table_catches_up_after_being_offline(visitor, service):
    me, other = visitor.become_guest(), service.guest()
    game = duel(me, other)
    visitor.open_game(game)

    visitor.page.context.set_offline(True)
    visitor.sees("Connection lost")
    me.move(game)
    game = other.move(game, action="pass")
    visitor.page.context.set_offline(False)

    visitor.catches_up_with(game)
    visitor.sees("Your turn: lead anything")
    assert visitor.hand() == me.look(game)["you"]["hand"]


def test_a_move_that_crosses_with_a_peek_still_stands(visitor, service):
    me, other = visitor.become_guest(), service.guest()
    game = duel(me, other, ruleset="street")
    visitor.open_game(game)

    def peek_first(route):
        other.move(game, action="peek", target=0)
        route.continue_()

    visitor.page.route(MOVES, peek_first, times=1)
    visitor.move(game)

    visitor.catches_up_with({"version": game["version"] + 2})
    assert moves_since(me, game) == [("peek", []), ("play", game["you"]["hand"][:1])]


def test_a_move_that_the_table_has_overtaken_is_dropped(visitor, service):
    me, other = visitor.become_guest(), service.guest()
    game = duel(me, other)
    highest = game["you"]["hand"][-1:]
    visitor.open_game(game)

    def move_on_first(route):
        me.move(game, action="play", cards=highest)
        other.move(game, action="pass")
        route.continue_()

    visitor.page.route(MOVES, move_on_first, times=1)
    visitor.move(game)

    visitor.sees("The table changed before your move arrived")
    assert moves_since(me, game) == [("play", highest), ("pass", [])]


def test_signing_out_in_another_tab_leaves_a_spectator_at_the_next_move(visitor, service):
    me = visitor.become_guest()
    game = duel(me, service.guest())
    visitor.open_game(game)
    expect(visitor.page.locator(".hand")).to_be_visible()

    tab = visitor.page.context.new_page()
    tab.goto("/account")
    tab.get_by_role("button", name="Sign out").click()
    tab.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    expect(tab.get_by_role("link", name="Sign in")).to_be_visible()
    me.move(game)

    visitor.sees("Watching")
    expect(visitor.page.locator(".hand")).to_have_count(0)
