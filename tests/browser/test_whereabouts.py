"""Nothing that needs a player goes unseen, nothing typed is lost, and it all fits a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PHONE, SLOW, duel, fresh_name
from tests.harness.clients import PASSWORD
from tests.helpers import at

pytestmark = pytest.mark.browser

NARROW = {"width": 320, "height": 568}
NO_INSTANT_WINS = {"instant_wins": []}
BY_POST = {"turn_seconds": 86400}


def dealt(host, other, **terms):
    game = host.post("/games", players=2, options=NO_INSTANT_WINS, **terms)
    return other.post(at(game, "/join"))


def test_i_am_called_from_a_practice_game_and_shown_what_ended_meanwhile(new_visitor, service):
    visitor, other = new_visitor(service, NARROW), service.guest()
    me, page = visitor.become_guest(), visitor.page
    slow = dealt(me, other, clock=BY_POST, holidays=False)
    staked = me.post("/games", players=2, stake=5, clock=SLOW, options=NO_INSTANT_WINS)
    visitor.open_game(me.post("/games", bots=["easy"] * 3, options=NO_INSTANT_WINS, clock=SLOW))

    other.post(at(staked, "/join"))
    expect(page.locator("#call")).to_contain_text(other.username)
    visitor.press("Moves")
    visitor.click(page.locator("dialog #call a"))
    assert visitor.game_here()["id"] == staked["id"]
    expect(page.locator("#call")).to_be_empty()

    visitor.open("/account/settings")
    expect(page.locator(f'.running [href="/play/{slow["id"]}"]')).to_be_visible()
    other.post(at(staked, "/messages"), text="Đi đi")
    other.move(slow, action="resign")
    for _ in range(5):
        other.move(dealt(me, other, clock=SLOW), action="resign")
    expect(page.locator(".bell .badge")).to_have_text("7")
    visitor.open("/")
    expect(page.locator(f'.lists [href="/play/{slow["id"]}"]')).to_contain_text("New result")
    expect(page.locator(f'.my-games [href="/play/{staked["id"]}"]')).to_contain_text("Unread talk")


def test_next_game_appears_when_another_game_becomes_my_turn(visitor, service):
    me, other = visitor.become_guest(), service.guest()
    games = [dealt(me, other, clock=BY_POST) for _ in range(2)]
    for game in games:
        if game["turn"] == 0:
            me.move(game)
    visitor.open_game(games[0])
    expect(visitor.page.locator(".next-game")).to_be_hidden()

    other.move(games[1])

    visitor.page.locator(".next-game").click()
    expect(visitor.page).to_have_url(re.compile(games[1]["id"]))


def test_back_closes_a_dialog_and_a_report_outlasts_the_game(new_visitor, service):
    visitor, other = new_visitor(service, PHONE), service.guest()
    game, page = duel(visitor.become_guest(), other), visitor.page
    visitor.open("/")
    page.locator(".my-games a").click()
    visitor.press(other.username)
    visitor.press("Report")
    visitor.enter("What happened?", "Half a tho")

    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    assert visitor.game_here()["id"] == game["id"]
    visitor.press(other.username)
    visitor.press("Report")
    other.post(at(game, "/messages"), text="x" * 200)
    expect(page.locator("dialog > #toast p")).to_be_in_viewport(ratio=1)
    other.move(game, action="resign")
    visitor.sees("You won!")
    expect(page.get_by_label("What happened?")).to_have_value("Half a tho")
    visitor.press("Send the report")
    visitor.sees("The operators have your report.")

    page.evaluate("history.back()")
    expect(page.locator(".lobby")).to_be_visible()


def test_back_and_forward_over_a_dialog_leave_the_screen_as_it_was(new_visitor, service):
    visitor = new_visitor(service, NARROW)
    page = visitor.page
    visitor.open("/rules")
    visitor.press("Menu")
    visitor.press("Close")
    page.locator("#screen select").select_option(index=1)
    address, screen = page.url, page.query_selector("#screen h1")
    page.evaluate("scrollTo(0, 300)")
    page.get_by_role("button", name="Menu").dispatch_event("click")
    expect(page.locator("dialog")).to_be_visible()

    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    expect(page).to_have_url(address)
    page.wait_for_function("() => scrollY === 300")

    visitor.press("Menu")
    page.go_back()
    page.go_forward()
    visitor.press("Menu")
    assert screen.evaluate("element => element.isConnected")
    page.locator("dialog").get_by_role("link", name="Lessons").click()
    visitor.press("Menu")
    page.reload()
    expect(page.locator("#screen h1")).to_be_visible()
    page.evaluate("history.back()")
    expect(page).to_have_url(address)


def test_one_who_was_invited_by_name_is_told_of_being_removed(visitor, service):
    me, host = visitor.become_guest(), service.guest()
    name = me.get("/me")["username"]
    game = host.post("/games", clock=BY_POST, private=True, invite=[name])
    me.post(at(game, "/join"))
    visitor.open(f"/play/{game['id']}")
    visitor.sees("Leave the table")

    host.ok("PUT", f"/me/blocks/{name}")
    host.ok("DELETE", at(game, "/seats/1"))

    visitor.sees("You no longer have a seat at this table.")


def test_a_host_removes_a_blocked_player_and_deletes_the_account(new_visitor, service):
    visitor, other = new_visitor(service, NARROW), service.guest()
    me, page = visitor.become(fresh_name()), visitor.page
    game = me.post("/games", clock=BY_POST, stake=5, private=True)
    other.post(at(game, "/join"), invite_code=game["invite_code"])
    visitor.open_game(game)
    expect(page.locator(".gathering").get_by_text("Seated")).to_have_count(2)
    visitor.press("Talk")
    visitor.sees("Anyone who takes a seat here later can read this too.")
    visitor.press("Close")

    for name in (other.username, "Block", "Block", f"Remove {other.username}"):
        visitor.press(name)
    expect(page.locator(".gathering")).not_to_contain_text(other.username)
    visitor.press("Cancel the table")
    visitor.sees("Play now against bots")

    visitor.open("/account")
    expect(page.locator(".ledger tbody tr")).to_have_count(1)
    page.get_by_label("Show chips set aside and returned").click()
    expect(page.locator(".ledger tbody tr")).to_have_count(3)
    expect(page.locator(".ledger a")).to_have_count(0)

    me.post("/tournaments", name="Giải Tết", rounds=1, terms={})
    visitor.open("/account/settings")
    visitor.press("Delete my account")
    expect(page.locator("dialog li")).to_contain_text("Giải TếtIt is cancelled")
    page.locator("dialog").get_by_label("Password").fill(PASSWORD)
    visitor.press("Delete it for good")
    visitor.sees("Your account has been deleted.")


def test_a_tournaments_table_says_where_things_stand(new_visitor, service):
    visitor = new_visitor(service, PHONE)
    me, others = visitor.become_guest(), [service.guest() for _ in range(3)]
    terms = {"players": 2, "options": NO_INSTANT_WINS, "clock": BY_POST}
    cup = f"/tournaments/{me.post('/tournaments', name='Tết', rounds=2, terms=terms)['id']}"
    players = {player.get("/me")["id"]: player for player in (me, *others)}
    for player in players.values():
        player.post(f"{cup}/join")
    visitor.open(cup)
    me.post(f"{cup}/start")
    first = visitor.game_here()

    me.move(me.look(first), action="resign")
    visitor.sees("Wait for round 2.")
    visitor.follow("Replay")
    for game in me.all(f"{cup}/games"):
        if game["status"] == "active":
            players[game["seats"][0]["player"]["id"]].move(game, action="resign")
    expect(visitor.page.locator(".playing")).to_be_visible()
    second = visitor.game_here()
    assert second != first

    me.post(f"{cup}/cancel")
    visitor.sees("This game goes on, but no longer counts in it.")
    me.move(me.look(second), action="resign")
    expect(visitor.page.locator(".progress")).to_have_text(
        "The organiser cancelled the tournament."
    )


def playing_in_a_tournament(visitor, service, rounds):
    """Four entrants at two tables. Gives the organiser, the path and a way to end a round."""
    me, others = visitor.become_guest(), [service.guest() for _ in range(3)]
    terms = {"players": 2, "options": NO_INSTANT_WINS, "clock": BY_POST}
    made = others[0].post("/tournaments", name="Tết", rounds=rounds, terms=terms, bot=None)
    cup = f"/tournaments/{made['id']}"
    players = {player.get("/me")["id"]: player for player in (me, *others)}
    for player in players.values():
        player.post(f"{cup}/join")
    visitor.open(cup)
    others[0].post(f"{cup}/start")
    mine = visitor.game_here()
    me.post(f"{cup}/leave")
    me.move(me.look(mine), action="resign")

    def end_round():
        for game in me.all(f"{cup}/games"):
            if game["status"] == "active":
                players[game["seats"][0]["player"]["id"]].move(game, action="resign")

    return me, others[0], cup, end_round


def test_a_tournaments_table_tells_of_leaving_and_being_replaced(visitor, service):
    me, organiser, cup, end_round = playing_in_a_tournament(visitor, service, rounds=3)
    visitor.sees("You leave when this round ends.")
    end_round()
    visitor.sees("You have left the tournament.")

    substitute = service.guest()
    organiser.post(f"{cup}/substitutes", player=me.get("/me")["id"], substitute=substitute.username)
    substitute.post(f"{cup}/join")
    end_round()
    visitor.sees("A substitute has taken over your place.")


def test_a_game_that_has_ended_is_not_said_to_go_on(visitor, service):
    _, organiser, cup, _ = playing_in_a_tournament(visitor, service, rounds=1)
    # Nobody is withdrawn after the last round.
    visitor.sees("This is the last round.")

    organiser.post(f"{cup}/cancel")

    progress = visitor.page.locator(".progress")
    expect(progress).to_have_text("The organiser cancelled the tournament.")
    visitor.press("Menu")
    expect(visitor.page.locator("dialog h2")).to_have_text(["Menu"])


def test_a_tournaments_last_table_tells_of_the_prize(visitor, service):
    me, other = visitor.become_guest(), service.guest()
    terms = {"players": 2, "options": NO_INSTANT_WINS, "clock": BY_POST}
    made = me.post("/tournaments", name="Tết", rounds=1, entry_fee=13, prizes=[100], terms=terms)
    cup = f"/tournaments/{made['id']}"
    for player in (me, other):
        player.post(f"{cup}/join")
    visitor.open(cup)
    me.post(f"{cup}/start")

    other.move(other.look(visitor.game_here()), action="resign")

    visitor.sees("Your rank is 1 of 2. You won 26 chips.")
    expect(visitor.page.locator(".purse b")).to_have_text("1,013")


def test_long_words_stay_on_a_narrow_screen_with_large_text(new_visitor, service):
    visitor = new_visitor(service, NARROW, locale="vi")
    names = [fresh_name("W" * 24).replace(" ", "") for _ in range(2)]
    me, page = visitor.become(names[0]), visitor.page
    other = service.anonymous().sign_up(username=names[1], password=PASSWORD)
    waiting, ended = other.post("/games", stake=5), dealt(me, other, clock=BY_POST, stake=5)
    me.post(at(waiting, "/join"))
    other.move(ended, action="resign")
    me.post("/tokens", name="W" * 64)
    me.ok("PUT", f"/me/blocks/{names[1]}")
    cup = me.post("/tournaments", name="W" * 80, rounds=1, terms={})
    sizes = {"fontSizes": {"standard": 24}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
    account = [f"/account{tab}" for tab in ("", "/games", "/settings", "/programs")]

    widths = {}
    for path in ("/", "/inbox", f"/play/{waiting['id']}", f"/tournaments/{cup['id']}", *account):
        visitor.open(path)
        widths[path] = page.evaluate("document.documentElement.scrollWidth")
    expect(page.locator("html")).to_have_css("font-size", "24px")
    assert widths == dict.fromkeys(widths, NARROW["width"])
