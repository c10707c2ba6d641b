"""Whole games, and what comes after them."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PHONE, SLOW, changed, duel, my_turn
from tests.harness.clients import play_together, seat_players

pytestmark = pytest.mark.browser


def test_one_click_starts_a_game_that_a_guest_plays_to_the_end(new_visitor, service):
    visitor = new_visitor(service, PHONE, motion="no-preference")
    visitor.open("/")

    visitor.press("Play now against bots")
    game, me = visitor.game_here(), visitor.client()
    while (game := my_turn(me, game))["status"] == "active":
        visitor.move(game)
        changed(me, game)

    visitor.sees("Verified: the shuffle")
    assert me.get("/me")["guest"]
    assert [seat["bot"] for seat in game["seats"]] == [None, "medium", "medium", "medium"]
    assert {m["by"] for m in me.all(f"/games/{game['id']}/moves") if m["seat"] == 0} == {"player"}
    place = ["1st", "2nd", "3rd", "4th"][game["result"]["places"][0] - 1]
    expect(visitor.page.locator(".places .mine .medal")).to_have_text(place)


def test_two_browsers_meet_by_invite_link_finish_a_game_and_rematch(new_visitor, service):
    host, friend = new_visitor(service), new_visitor(service, PHONE)
    host.open("/new")
    host.page.get_by_label("Players").select_option("2")
    host.page.get_by_label("Time for a turn").select_option("600")
    host.enter("Stake, in chips", "7")
    host.press("Open the table")

    friend.open(host.page.get_by_label("Invite link").input_value())
    friend.press("Take a seat")
    expect(friend.page.locator(".hand button")).to_have_count(13)
    visitors, clients = [host, friend], [host.client(), friend.client()]
    game = clients[0].look(host.game_here())
    while game["status"] == "active":
        visitors[game["turn"]].move(clients[game["turn"]].look(game))
        game = changed(clients[0], game)

    winner = game["result"]["places"].index(1)
    visitors[winner].sees("You won!")
    visitors[1 - winner].sees("You came 2nd.")
    expect(host.page.locator(".payments li")).to_have_text(re.compile("pays? .*Last place7 chips"))
    expect(visitors[winner].page.locator(".purse b")).to_have_text("1,007")
    expect(visitors[winner].page.locator(".places .mine td").last).to_have_text("+1")

    host.press("Rematch")
    friend.sees("asks for a rematch")
    friend.press("Accept the rematch")
    for visitor in visitors:
        expect(visitor.page.locator(".hand button")).to_have_count(13)
    rematch = clients[0].look(host.game_here())
    assert friend.game_here()["id"] == rematch["id"]
    assert rematch["previous"] == game["id"]
    seeds = {seat["client_seed"] for played in (game, rematch) for seat in played["seats"]}
    assert len(seeds - {""}) == 4


def test_a_declined_rematch_is_cancelled_for_the_one_who_asked(visitor, new_visitor, service):
    friend = new_visitor(service)
    me, other = visitor.become_guest(), friend.become_guest()
    game = me.move(duel(me, other), action="resign")
    visitor.open_game(game)
    visitor.press("Rematch")
    visitor.sees("The cards are dealt when")

    friend.open_game(game)
    friend.press("Decline")

    friend.sees("The rematch was called off.")
    visitor.sees("This table was cancelled")


def test_a_visitor_watches_a_public_game_and_sees_no_hand(visitor, service):
    players = [service.guest(), service.guest()]
    game = seat_players(players, clock=SLOW)
    visitor.open("/")
    visitor.page.locator(f'a[href="/play/{game["id"]}"]').click()
    visitor.sees("Watching")

    game = play_together(players, game, moves=1)

    visitor.catches_up_with(game)
    expect(visitor.page.locator(".card")).to_have_count(len(game["table"]["cards"]))
    play_together(players, game)
    visitor.sees("Verified: the shuffle")
    expect(visitor.button("Rematch")).to_be_hidden()


def test_the_record_downloads_and_the_replay_steps_through_it(visitor, service):
    players = [service.guest() for _ in range(3)]
    game = play_together(players, seat_players(players, clock=SLOW, private=True))
    page = visitor.page
    visitor.open(game["invite_url"])
    with page.expect_download() as download:
        visitor.follow("Download the record")
    record = json.loads(download.value.path().read_text())
    assert record == players[0].get(f"/games/{game['id']}/record")

    visitor.follow("Replay")
    held = page.locator(".open-hands .card")
    expect(held).to_have_count(52)
    visitor.press("Next move")
    expect(held).to_have_count(51)
    expect(page.locator(".story")).to_contain_text("plays a single")
    page.get_by_role("slider").press("End")
    expect(held).to_have_count(sum(seat["cards_left"] for seat in game["seats"]))
    visitor.press("Previous move")
    visitor.sees(f"Move {game['move_count'] - 1} of {game['move_count']}")
    visitor.press("Run")
    visitor.sees(f"Move {game['move_count']} of {game['move_count']}")


def test_a_record_that_was_tampered_with_is_called_invalid(visitor, service):
    me = visitor.become_guest()
    game = me.move(duel(me, service.guest()), action="resign")
    forged = me.get(f"/games/{game['id']}/record") | {"server_seed": "00" * 32}
    visitor.page.route("**/record", lambda route: route.fulfill(json=forged))

    visitor.open_game(game)

    visitor.sees("This record is not valid.")


def test_an_instant_win_has_a_result_and_a_replay_with_no_moves(visitor):
    me = visitor.become_guest()
    # Common in hands of 17 cards.
    terms = {"players": 3, "bots": ["easy"] * 2, "options": {"instant_wins": ["six_pairs"]}}
    while not (game := me.post("/games", private=True, **terms))["result"]:
        me.move(game, action="resign")

    visitor.open_game(game)

    visitor.sees("An instant win, with six pairs.")
    visitor.sees("Verified: the shuffle")
    visitor.follow("Replay")
    visitor.sees("Move 0 of 0")
