"""A host arranges a table's seats, and everyone sees who is there and what is rated."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PHONE, SLOW, duel, fresh_name
from tests.harness.clients import PASSWORD, play_together, seat_players
from tests.harness.processes import eventually

pytestmark = pytest.mark.browser


def test_a_host_hears_of_a_refusal_and_fills_the_seat_otherwise(new_visitor, service):
    visitor, first, second = new_visitor(service, PHONE), service.guest(), service.guest()
    me, page = visitor.become_guest(), visitor.page
    game = me.post("/games", players=3, invite=[first.username], bots=["easy"], clock=SLOW)
    visitor.open("/")

    first.post(f"/games/{game['id']}/leave")
    page.get_by_text("An invitation was declined").click()
    visitor.sees("Invitation declined")
    visitor.enter("Invite by name", "nobody at all")
    visitor.press("Invite")
    expect(page.get_by_label("Invite by name")).to_have_accessible_description(
        "No player is called nobody at all."
    )
    visitor.enter("Invite by name", second.username)
    visitor.press("Invite")
    expect(page.locator(".gathering li").nth(1)).to_contain_text(f"{second.username}Invited")
    expect(visitor.button("Invite")).to_be_hidden()
    visitor.press("Remove Tiger bot")

    expect(visitor.button("Invite")).to_be_visible()
    seats = me.look(game)["seats"]
    assert (seats[1]["invited"]["username"], seats[2]["bot"]) == (second.username, None)


def test_a_rematch_takes_a_substitute_whose_leaving_does_not_end_it(visitor, new_visitor, service):
    substitute = new_visitor(service)
    players = [visitor.become_guest(), service.guest(), service.guest()]
    newcomer = substitute.become_guest().get("/me")["username"]
    visitor.open_game(play_together(players, seat_players(players, private=True, clock=SLOW)))
    visitor.press("Rematch")

    visitor.press(f"Remove {players[1].username}")
    visitor.enter("Invite by name", newcomer)
    visitor.press("Invite")
    expect(visitor.page.locator(".gathering")).to_contain_text(newcomer)
    substitute.open_game(rematch := visitor.game_here())
    substitute.press("Take a seat")
    expect(visitor.page.locator(".gathering")).to_contain_text(f"{newcomer}Ready")
    expect(substitute.page.locator(".gathering .button")).to_have_count(0)
    substitute.press("Leave the table")

    substitute.sees("Open tables")
    assert players[0].look(rematch)["status"] == "open"


def test_a_player_whose_seat_is_given_away_is_told(visitor, service):
    me, host = visitor.become_guest(), service.guest()
    game = host.move(duel(host, me, private=True), action="resign")
    rematch = host.post(f"/games/{game['id']}/rematch")
    visitor.open_game(game)
    visitor.sees("asks for a rematch")

    host.ok("DELETE", f"/games/{rematch['id']}/seats/1")

    for _ in ("at once", "after a reload"):
        visitor.sees("The rematch no longer keeps a seat for you.")
        expect(visitor.page.locator(".rematch .button:visible")).to_have_count(0)
        visitor.page.reload()
    host.post(f"/games/{rematch['id']}/invite", username=me.get("/me")["username"])
    visitor.open_game(rematch)
    host.ok("DELETE", f"/games/{rematch['id']}/seats/1")
    visitor.sees("You no longer have a seat at this table.")


def test_a_seat_that_is_given_away_while_the_page_is_connecting_is_told_of(visitor, service):
    me, host = visitor.become_guest(), service.guest()
    game = host.move(duel(host, me, private=True), action="resign")
    rematch = host.post(f"/games/{game['id']}/rematch")
    visitor.page.route("**/me/stream?*", lambda route: route.abort())
    visitor.open_game(game)
    visitor.sees("asks for a rematch")

    host.ok("DELETE", f"/games/{rematch['id']}/seats/1")
    visitor.page.route("**/me/stream?*", lambda route: route.continue_())

    visitor.sees("The rematch no longer keeps a seat for you.")


def test_a_host_who_has_gone_is_marked_until_they_return(visitor, service):
    host, page = service.guest(), visitor.page
    game = host.post("/games", players=2)
    gone = "from accounts.models import Player as P; P.objects.filter(username={!r})"
    gone += ".update(present_until='2020-01-01T00:00Z')"
    service.run("shell", "-c", gone.format(host.username)).check_returncode()
    page.clock.install()
    visitor.open("/")
    note = f"Not here just now, and may not play: {host.username}"

    page.get_by_text(note).click()
    expect(page.locator(".gathering [data-absent]")).to_contain_text(host.username)
    visitor.sees(note)
    host.look(game)
    page.clock.fast_forward(10_000)

    expect(page.locator(".gathering")).to_contain_text(f"{host.username}Ready")
    expect(page.get_by_text(note)).to_be_hidden()


def test_closing_the_page_keeps_the_cards_from_being_dealt(visitor, service):
    me, stranger, page = visitor.become_guest(), service.guest(), visitor.page
    game = me.post("/games", players=2, stake=10)
    # A request that arrived after the page had closed would make me present again.
    visitor.open_connected(game)
    visitor.sees("Keep this page open.")

    page.goto("about:blank")

    # Sooner than presence would run out by itself.
    eventually(lambda: not stranger.look(game)["seats"][0]["present"], seconds=20)
    assert stranger.post(f"/games/{game['id']}/join")["status"] == "open"
    visitor.open_game(game)
    eventually(lambda: stranger.look(game)["status"] == "active")


def test_a_full_table_says_whom_it_waits_for(visitor, service):
    host = service.guest()
    game = host.post("/games", players=2)
    host.ok("DELETE", "/me/presence")
    visitor.open_game(game)
    visitor.sees("when the last seat is taken")

    visitor.press("Take a seat")

    visitor.sees(f"The deal waits for {host.username} to come back.")
    expect(visitor.page.get_by_text("when the last seat is taken")).to_have_count(0)
    visitor.sees("Otherwise the table is cancelled in")
    host.look(game)
    expect(visitor.page.locator(".gathering")).to_be_hidden()


def test_only_rated_games_count_on_the_leaderboard(visitor, service):
    me, page = visitor.become(fresh_name()), visitor.page
    rival = service.anonymous().sign_up(username=fresh_name(), password=PASSWORD)
    guest = service.guest()
    visitor.open_game(guest.move(duel(me, guest), action="resign"))
    expect(page.locator(".terms")).to_contain_text("Unrated")
    visitor.open_game(game := me.post("/games", players=2, clock=SLOW))
    visitor.sees("Can be rated")
    game = play_together([me, rival], rival.post(f"/games/{game['id']}/join"))
    expect(page.locator(".result .terms")).to_contain_text("· Rated")

    visitor.press("Menu")
    visitor.follow("Leaderboard")

    wins = int(game["result"]["places"][0] == 1)
    expect(page.locator(".sheet .mine")).to_have_text(
        re.compile(rf"1 game · {wins} wins?Rating [\d,]+provisional$")
    )
