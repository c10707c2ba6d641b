"""Nothing is stale, done twice or lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import duel, fresh_name
from tests.harness.clients import PASSWORD

pytestmark = pytest.mark.browser


def test_the_lobby_tells_of_a_cancelled_table_and_lists_a_finished_game(visitor, service):
    me, host, page = visitor.become_guest(), service.guest(), visitor.page
    playing, waiting = duel(me, host), host.post("/games", stake=10)
    me.post(f"/games/{waiting['id']}/join")
    visitor.open("/")
    expect(page.locator(".purse b")).to_have_text("970")
    expect(page.locator(".my-games li")).to_have_count(2)

    host.post(f"/games/{waiting['id']}/leave")
    visitor.sees("This table was cancelled.")
    expect(page.locator(".purse b")).to_have_text("1,000")

    host.move(playing, action="resign")
    finished = page.locator("section", has_text="My finished games")
    expect(finished.locator(f'a[href="/play/{playing["id"]}"] .badge')).to_have_text("1st")


def test_the_waiting_room_shows_a_lost_connection_and_catches_up(visitor, service):
    game = visitor.become_guest().post("/games", players=2)
    visitor.open_game(game)

    visitor.page.context.set_offline(True)
    visitor.sees("Connection lost")
    # A line separator, which JSON leaves as it is, must not cut an event short.
    service.guest().post(f"/games/{game['id']}/join", client_seed="a\u2028b")
    visitor.page.context.set_offline(False)

    expect(visitor.page.locator(".hand")).to_be_visible()
    expect(visitor.page.locator("#connection")).to_be_empty()


def test_a_stream_that_has_nothing_left_still_leads_to_the_result(visitor, service):
    me, other = visitor.become_guest(), service.guest()
    game = duel(me, other)

    def end_unheard(route):
        other.move(game, action="resign")
        route.fulfill(status=204)

    visitor.page.route("**/games/*/stream?*", end_unheard, times=1)
    visitor.open_game(game)

    visitor.sees("You won!")
    expect(visitor.page.locator("#toast")).to_be_empty()


@pytest.mark.parametrize("loss", ["connection", "outcome"])
def test_opening_a_table_again_after_a_lost_answer_opens_one(visitor, loss):
    me, page = visitor.become_guest(), visitor.page

    def lose_the_answer(route):
        route.fetch()
        if loss == "connection":
            route.abort()
        else:
            route.fulfill(status=504, json={"code": "outcome_unknown", "detail": "Repeat it."})

    visitor.open("/new")
    visitor.enter("Stake, in chips", "10")
    page.route("**/api/v1/games", lose_the_answer)
    visitor.press("Open the table")
    expect(page.locator("form [role=alert]")).not_to_be_empty()
    page.unroute("**/api/v1/games")

    visitor.press("Open the table")

    assert visitor.game_here()["id"] in [game["id"] for game in me.all("/games?mine=true")]
    assert len(me.all("/games?mine=true")) == 1
    assert me.get("/me")["held"] == 30


def test_settings_left_open_do_not_change_the_account_that_signed_in_since(visitor):
    first = visitor.become(fresh_name())
    # The last of the page's requests, any of which could tell it of the second account.
    with visitor.page.expect_response("**/me/stream?*"):
        visitor.open("/account/settings")
    visitor.enter("Email address", "first@example.org")
    visitor.enter("Your password, to change the address", PASSWORD)
    second = visitor.become(fresh_name())

    visitor.press("Save")

    visitor.sees("Another tab has signed in as")
    expect(visitor.page.get_by_label("Email address")).to_have_value("")
    assert [client.get("/me")["email"] for client in (first, second)] == [None, None]


def test_going_back_after_signing_up_offers_no_second_account(visitor):
    name = fresh_name()
    visitor.open("/sign-up")
    visitor.follow("I already have an account")
    visitor.follow("Sign up")
    expect(visitor.page.locator("h1")).to_have_text("Sign up")
    visitor.enter("Username", name)
    visitor.enter("New password", PASSWORD)
    visitor.press("Sign up")
    visitor.sees("Play now against bots")

    for _ in range(2):
        visitor.page.go_back()
        visitor.sees(f"This browser is signed in as {name}.")
        expect(visitor.page.locator("form")).to_have_count(0)


def test_another_language_keeps_a_half_filled_form_and_a_secret(visitor):
    visitor.become_guest()
    page = visitor.page
    visitor.open("/new")
    page.get_by_label("Rule set").select_option("southern")
    page.get_by_text("House rules").click()
    visitor.enter("Red two", "9")
    page.get_by_label("Runs of pairs count").uncheck()
    page.get_by_role("combobox", name="Seat 3").select_option("invite")
    visitor.enter("Name for seat 3", "Lan")
    entered = "() => [...new FormData(document.forms[0])]"
    before = page.evaluate(entered)

    visitor.press("Tiếng Việt")
    expect(page.locator("h1")).to_have_text("Mở bàn mới")
    assert page.evaluate(entered) == before
    expect(page.locator('[name="penalties red_two"]')).to_be_visible()

    visitor.open("/account/programs")
    page.locator("form .button").first.click()
    secret = page.locator(".copyable input").input_value()
    visitor.press("English")
    expect(page.get_by_label("Your new token")).to_have_value(secret)


def test_saving_one_panel_keeps_what_is_typed_in_another(visitor):
    me, name = visitor.become(fresh_name()), fresh_name()
    visitor.open("/account/settings")
    visitor.enter("Email address", "lan@example.org")
    visitor.enter("Username", name)

    visitor.press("Change my name")

    expect(visitor.page.locator("h1")).to_have_text(name)
    expect(visitor.page.get_by_label("Email address")).to_have_value("lan@example.org")
    assert me.get("/me")["email"] is None


def test_a_guests_mistyped_address_stays_to_be_corrected(visitor):
    me = visitor.become_guest()
    address = visitor.page.get_by_label("Email address")
    visitor.open("/sign-up")
    visitor.sees("An address can reset your password only after you confirm it")
    visitor.enter("Username", fresh_name())
    visitor.enter("New password", PASSWORD)
    # A browser accepts this, and the service does not.
    address.fill("lan@example")

    visitor.press("Sign up")
    expect(address).to_have_accessible_description("Enter a valid email address.")
    assert me.get("/me")["guest"]

    address.fill("lan@example.org")
    visitor.press("Sign up")
    visitor.sees("Open the link that was mailed to lan@example.org")


def test_an_address_that_a_guest_takes_back_while_signing_up_is_not_kept(visitor):
    visitor.become_guest()
    visitor.open("/sign-up")
    visitor.enter("Username", "admin")
    visitor.enter("New password", PASSWORD)
    visitor.enter("Email address", "lan@example.org")
    visitor.press("Sign up")
    expect(visitor.page.get_by_label("Username")).to_have_attribute("aria-invalid", "true")

    visitor.enter("Username", fresh_name())
    visitor.enter("Email address", "")
    visitor.press("Sign up")

    visitor.sees("Play now against bots")
    assert visitor.client().get("/me")["email"] is None
