"""Nothing is out of reach, and nothing costs a game or a table unasked."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import SLOW, duel, fresh_name
from tests.harness.clients import PASSWORD, play_together, seat_players

pytestmark = pytest.mark.browser

LOW_PHONE = {"width": 390, "height": 720}


def test_enter_chooses_a_card_and_never_plays(visitor, service):
    me = visitor.become_guest()
    game = duel(me, service.guest())
    visitor.open_game(game)
    cards = visitor.page.locator(".hand button")

    cards.nth(0).press("Enter")
    # Its neighbour might begin a run, which would be completed.
    cards.last.press("Enter")

    expect(visitor.page.locator(".hand [aria-pressed=true]")).to_have_count(2)
    assert me.look(game)["version"] == game["version"]


def test_an_invitation_and_my_turn_are_on_a_phones_first_screen(new_visitor, service):
    visitor, name, other = new_visitor(service, LOW_PHONE), fresh_name(), service.guest()
    me, page = visitor.become(name), visitor.page
    game = me.post("/games", players=2, stake=5, clock=SLOW)
    other.post("/games", invite=[name], private=True)
    visitor.open("/")
    expect(page.get_by_text("Invited", exact=True)).to_be_in_viewport()
    page.get_by_role("link", name="API documentation").scroll_into_view_if_needed()

    if other.post(f"/games/{game['id']}/join")["turn"] == 1:
        other.move(game)

    call = page.get_by_role("link", name=f"It is your move against {other.username}")
    expect(call).to_be_in_viewport(ratio=1)
    page.evaluate("scrollTo(0, 0)")
    expect(page.get_by_text("Your turn", exact=True)).to_be_in_viewport()
    call.click()
    assert visitor.game_here()["id"] == game["id"]


@pytest.mark.parametrize("locale", ["en-GB", "vi-VN"])
def test_every_control_at_a_table_is_labelled_and_in_a_small_window(new_visitor, service, locale):
    visitor = new_visitor(service, locale=locale)
    players = [visitor.become_guest(), *(service.guest() for _ in range(3))]
    page = visitor.page
    visitor.open_game(seat_players(players, ruleset="street", stake=10, clock=SLOW))

    for width, height in [(844, 340), (667, 331), (320, 568), (390, 720)]:
        page.set_viewport_size({"width": width, "height": height})

        for control in page.locator(".playing :is(.button, h1):visible").all():
            expect(control).to_be_in_viewport(ratio=0.99)
        for label in page.locator(".playing .tool:visible > span").all():
            assert label.bounding_box()["width"] > 10
        expect(page.locator(".hand")).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_friend_who_is_signed_out_signs_in_from_the_hosts_address(new_visitor, service):
    host, friend, name = new_visitor(service), new_visitor(service), fresh_name()
    service.anonymous().sign_up(username=name, password=PASSWORD)
    game = host.become_guest().post("/games", players=2, private=True, invite=[name])
    host.open_game(game)

    friend.open(host.page.url)
    friend.sees(f"A seat is kept for {name}. If that is you, sign in")
    expect(friend.button("Take a seat")).to_be_hidden()
    friend.page.get_by_role("main").get_by_role("link", name="Sign in").click()
    friend.enter("Username", name)
    friend.enter("Password", PASSWORD)
    friend.press("Sign in")
    friend.press("Take a seat")

    expect(host.page.locator(".hand")).to_be_visible()


@pytest.mark.parametrize("private", [False, True])
def test_a_session_lost_at_a_table_leads_through_signing_in_back_to_it(
    new_visitor, service, private
):
    visitor, name = new_visitor(service, LOW_PHONE), fresh_name()
    game = duel(visitor.become(name), service.guest(), private=private)
    # A stream that opened without the cookie would tell the page before the move does.
    visitor.open_connected(game)
    visitor.page.context.clear_cookies()

    visitor.move(game)

    visitor.sees("You are no longer signed in.")
    expect(visitor.page.locator(".hand")).to_have_count(0)
    visitor.page.get_by_role("main").get_by_role("link", name="Sign in").click()
    visitor.enter("Username", name)
    visitor.enter("Password", PASSWORD)
    visitor.press("Sign in")
    visitor.sees("Your turn: lead anything")


def test_a_table_whose_last_seat_is_kept_is_not_listed_as_open(visitor, service):
    host, invited = service.guest(), [service.guest().username]
    kept, roomy = (host.post("/games", players=n, invite=invited) for n in (2, 3))

    visitor.open("/")

    expect(visitor.page.locator(f'a[href="/play/{roomy["id"]}"]')).to_contain_text("2 of 3 seats")
    expect(visitor.page.locator(f'a[href="/play/{kept["id"]}"]')).to_have_count(0)


def test_cancelling_on_a_seated_friend_asks_and_no_bot_is_offered_in_vain(visitor, service):
    me, friend = visitor.become_guest(), service.guest()
    game = me.post("/games", players=3, stake=101)
    friend.post(f"/games/{game['id']}/join")
    visitor.open_game(game)
    expect(visitor.button("Add a bot")).to_be_hidden()

    visitor.press("Cancel the table")
    visitor.sees(f"This also ends the table for {friend.username}.")
    assert me.look(game)["status"] == "open"
    visitor.press("End the table")

    visitor.sees("Open tables")
    assert friend.look(game)["status"] == "cancelled"


def test_bots_finish_at_once_when_i_have_resigned(new_visitor, start_service):
    # At this pace, one move of theirs would outlast the test's patience.
    visitor = new_visitor(start_service(TIENLEN_BOT_DELAY="60"))
    visitor.open("/")
    visitor.press("Play now against bots")

    visitor.press("Resign")
    visitor.press("Resign")

    visitor.sees("You came 4th.")
    visitor.sees("Verified: the shuffle")


def test_a_replay_keeps_its_place_shows_all_hands_and_has_its_record(new_visitor, service):
    visitor = new_visitor(service, LOW_PHONE)
    players = [service.guest() for _ in range(4)]
    game = play_together(players, seat_players(players, clock=SLOW))
    visitor.open(f"/replay/{game['id']}")
    for _ in range(3):
        visitor.press("Next move")

    visitor.page.reload()

    visitor.sees(f"Move 3 of {game['move_count']}")
    expect(visitor.page.locator(".open-hands li").nth(3)).to_be_in_viewport(ratio=1)
    visitor.sees("Verified: the shuffle")
    with visitor.page.expect_download() as download:
        visitor.follow("Download the record")
    assert download.value.suggested_filename == f"tienlen-{game['id']}.json"
