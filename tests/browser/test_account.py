"""Signing up and in, and the account's screens."""

import re
import secrets
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import duel, fresh_name
from tests.harness.clients import PASSWORD
from tests.harness.processes import eventually

pytestmark = pytest.mark.browser

MARKUP = '<img src=x id="injected"><b>bold</b>'


@pytest.fixture
def receiver():
    """The URL of a webhook on this machine."""

    class Accept(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Accept) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/hook"
        server.shutdown()


def mailed_link(service, address, path):
    pattern = rf"To: {re.escape(address)}\n.*?({path}\?token=\S+)"
    return eventually(lambda: re.search(pattern, service.output, re.S), "a mail")[1]


def sign_in(visitor, name, password):
    visitor.enter("Username", name)
    visitor.enter("Password", password)
    visitor.press("Sign in")


def test_signing_up_confirming_an_address_and_resetting_the_password(visitor, service):
    name, address = fresh_name(), f"{secrets.token_hex(4)}@example.org"
    visitor.open("/")
    visitor.follow("Sign up")
    visitor.enter("Username", name)
    visitor.enter("New password", PASSWORD)
    visitor.enter("Email address", address)
    visitor.press("Sign up")
    expect(visitor.page.locator(".purse")).to_contain_text(name)

    visitor.open(mailed_link(service, address, "/confirm-email"))
    visitor.press("Confirm my address")
    visitor.sees("Your address is confirmed.")
    visitor.press("Sign out")
    visitor.follow("Sign in")
    visitor.follow("I forgot my password")
    visitor.enter("Email address", address)
    visitor.press("Send me a link")
    visitor.sees("a link is on its way")
    visitor.open(mailed_link(service, address, "/reset-password"))
    visitor.enter("New password", "sáu bảy tám chín")
    visitor.press("Set the password")
    expect(visitor.page.locator("h1")).to_have_text("Sign in")

    visitor.open("/account")
    visitor.follow("Sign in")
    sign_in(visitor, name, PASSWORD)
    expect(visitor.page.locator("form [role=alert]")).not_to_be_empty()
    sign_in(visitor, name, "sáu bảy tám chín")
    expect(visitor.page.locator("h1")).to_have_text(name)


def test_changing_a_confirmed_address_needs_the_password_and_can_be_undone(visitor, service):
    me, page = visitor.become(name := fresh_name()), visitor.page
    mine, thiefs = (f"{secrets.token_hex(4)}@example.org" for _ in range(2))
    me.ok("PATCH", "/me", {"email": mine, "password": PASSWORD})
    visitor.open(mailed_link(service, mine, "/confirm-email"))
    visitor.press("Confirm my address")
    visitor.sees("Your address is confirmed.")
    password = page.get_by_label("Your password, to change")
    expect(password).to_be_hidden()

    visitor.enter("Email address", thiefs)
    password.fill("a wrong guess")
    visitor.press("Save")
    expect(password).to_have_attribute("aria-invalid", "true")
    password.fill(PASSWORD)
    visitor.press("Save")
    visitor.sees("Not confirmed yet")
    visitor.open(mailed_link(service, mine, "/undo-email"))
    assert me.get("/me")["email"] == thiefs
    visitor.press("Put my address back")

    visitor.sees("Your address is back.")
    visitor.follow("Sign in")
    sign_in(visitor, name, PASSWORD)
    expect(page.locator(".purse")).to_be_visible()
    assert visitor.client().get("/me")["email"] == mine


def test_my_games_are_found_by_the_day_that_it_was_where_i_am(new_visitor, service):
    # One of these two has another date than UTC, at any hour.
    zone = "Pacific/Kiritimati" if datetime.now(UTC).hour >= 10 else "Pacific/Pago_Pago"
    visitor = new_visitor(service, timezone_id=zone)
    me, other = visitor.become_guest(), service.guest()
    game = me.move(duel(me, other), action="resign")
    day = datetime.fromisoformat(game["created_at"]).astimezone(ZoneInfo(zone)).date()
    line = visitor.page.locator(f'a[href="/play/{game["id"]}"]')
    visitor.open("/account/games?from=never")
    expect(line).to_be_visible()

    for later, found in [(-1, 0), (0, 1), (1, 0)]:
        for label in ("From", "To"):
            visitor.page.get_by_label(label, exact=True).fill(str(day + timedelta(later)))
        visitor.press("Show these days")

        expect(line).to_have_count(found)


def test_a_guest_keeps_the_account_changes_its_settings_and_deletes_it(visitor):
    me, name, page = visitor.become_guest(), fresh_name(), visitor.page
    guest = me.get("/me")
    visitor.open("/account")
    visitor.follow("Keep this account")
    visitor.enter("Username", name)
    visitor.enter("New password", PASSWORD)
    visitor.press("Sign up")
    expect(page.locator(".purse")).to_contain_text(name)

    visitor.open("/account/settings")
    visitor.enter("Present password", PASSWORD)
    visitor.enter("New password", "sáu bảy tám chín")
    visitor.press("Change my password")
    visitor.sees("Your password has been changed.")
    page.get_by_label("Mail me about games").set_checked(not guest["notify_by_email"])
    page.get_by_label("Language of mails").select_option("vi")
    visitor.press("Save")
    visitor.sees("Saved.")
    changes = {"username": name, "guest": False, "language": "vi"}
    changes["notify_by_email"] = not guest["notify_by_email"]
    assert page.request.get("/api/v1/me").json() == guest | changes

    visitor.press("Delete my account")
    page.get_by_role("dialog").get_by_label("Password").fill("sáu bảy tám chín")
    visitor.press("Delete it for good")
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert page.request.get(f"/api/v1/players/{name}").status == 404


def test_the_statement_the_refill_and_the_leaderboard(visitor, service):
    name, page = fresh_name(), visitor.page
    me = visitor.become(name)
    other = service.anonymous().sign_up(username=fresh_name("Minh"), password=PASSWORD)
    game = me.post("/games", players=2, stake=900)
    me.move(other.post(f"/games/{game['id']}/join"), action="resign")
    visitor.open("/account")

    expect(page.get_by_role("img", name="From 1,000 to 100 chips")).to_be_visible()
    expect(page.locator(".ledger tbody tr").first).to_contain_text(re.compile("Last.*−900100$"))
    with page.expect_download() as download:
        visitor.follow("Download as CSV")
    assert download.value.path().read_bytes() == me.call("GET", "/me/ledger.csv").content
    visitor.press("Top up to 200 chips")
    visitor.sees("Daily refill")
    visitor.follow(f"To {other.username}")
    assert visitor.game_here()["id"] == game["id"]

    visitor.press("Menu")
    visitor.follow("Leaderboard")
    expect(page.locator("h1")).to_have_text("Leaderboard")
    expect(page.locator(".mine a")).to_have_text(name)
    expect(page.locator(".mine .rating")).to_contain_text(f"{me.get('/me')['rating']:,}")


def test_a_token_is_shown_once_works_and_is_revoked(visitor, service):
    name = visitor.become_guest().get("/me")["username"]
    visitor.open("/account/programs")
    visitor.enter("Token’s name", "my program")
    visitor.press("Create a token")
    program = service.anonymous().use(visitor.page.get_by_label("Your new token").input_value())
    assert program.get("/me")["username"] == name

    line = visitor.page.locator("li", has_text="my program")
    line.get_by_role("button", name="Revoke").click()
    visitor.press("Revoke")

    expect(line).to_have_count(0)
    expect(visitor.page.get_by_label("Your new token")).to_have_count(0)
    assert program.call("GET", "/me").status_code == 401


def test_a_webhook_shows_its_deliveries_and_is_removed(visitor, service, receiver):
    me = visitor.become_guest()
    visitor.open("/account/programs")
    visitor.enter("Webhook’s URL", receiver)
    visitor.press("Add a webhook")
    expect(visitor.page.get_by_label("signing secret")).to_have_value(re.compile("^whsec_"))
    service.guest().post("/games", invite=[me.get("/me")["username"]], private=True)
    path = f"/me/webhooks/{me.all('/me/webhooks')[0]['id']}/deliveries"
    eventually(lambda: any(sent["status"] == "delivered" for sent in me.all(path)))

    visitor.press("Deliveries")
    visitor.sees("HTTP 204")
    visitor.press("Close")
    visitor.press("Remove")
    visitor.press("Remove")

    expect(visitor.page.get_by_text(receiver)).to_have_count(0)
    assert me.all("/me/webhooks") == []


def test_markup_in_anything_that_a_user_can_type_shows_as_text(visitor, service, receiver):
    me, page = visitor.become_guest(), visitor.page

    def shows(text=MARKUP):
        visitor.sees(text)
        expect(page.locator("#injected")).to_have_count(0)

    visitor.open("/new")
    page.get_by_role("combobox", name="Seat 2").select_option("invite")
    visitor.enter("Name for seat 2", MARKUP)
    visitor.press("Open the table")
    shows()

    visitor.open("/account/programs")
    visitor.enter("Token’s name", MARKUP)
    visitor.press("Create a token")
    shows()
    hook = me.post("/me/webhooks", url=f"{receiver}?<img/id=injected>")
    visitor.open("/account/programs")
    shows(hook["url"])
    me.ok("DELETE", f"/me/webhooks/{hook['id']}")

    name = me.get("/me")["username"]
    service.run("adjust", name, 5, "--reason", MARKUP).check_returncode()
    visitor.open("/account")
    shows()

    # The API refuses such a name. The page does not rely on that.
    other = service.guest()
    game = me.move(duel(me, other, client_seed=MARKUP), action="resign")
    game["seats"][1]["player"]["username"] = MARKUP
    page.route(f"**/games/{game['id']}", lambda route: route.fulfill(json=game))
    for screen in ("play", "replay"):
        visitor.open(f"/{screen}/{game['id']}")
        shows()
