"""Both grants, with oauthlib as the app's client, and a player who answers in a browser."""

import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from oauthlib.oauth2 import DeviceClient
from playwright.sync_api import expect
from requests_oauthlib import OAuth2Session

from tests.browser.visitors import SLOW, fresh_name
from tests.harness.clients import PASSWORD, Client, seat_players
from tests.helpers import at, refused

pytestmark = pytest.mark.browser

NARROW = {"width": 320, "height": 640}
NAME = "<b>Bàn</b> " + "W" * 50
CALL = """([url, options]) => fetch(url, options).then(
    async (answer) => (await answer.json()).code ?? answer.status, () => "blocked")"""


class AppPage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<h1>The app</h1>")

    def log_message(self, *_):
        pass


@pytest.fixture
def app_site(monkeypatch):
    monkeypatch.setenv("OAUTHLIB_INSECURE_TRANSPORT", "1")
    with ThreadingHTTPServer(("127.0.0.1", 0), AppPage) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def discover(oauth, service):
    oauth.trust_env = False
    return oauth.get(f"{service.url}/.well-known/oauth-authorization-server").json()


def test_a_newcomer_lets_a_web_app_in_and_revokes_it(new_visitor, service, app_site):
    app = service.guest().post("/me/apps", name=NAME, redirect_uris=["http://127.0.0.1/done"])
    oauth = OAuth2Session(
        app["client_id"], redirect_uri=f"{app_site}/done", scope=["play"], pkce="S256"
    )
    server = discover(oauth, service)
    visitor = new_visitor(service, NARROW)
    page = visitor.page
    visitor.open(oauth.authorization_url(server["authorization_endpoint"])[0])
    visitor.sees(NAME)
    visitor.sees(app_site.removeprefix("http://"))
    assert page.evaluate("document.documentElement.scrollWidth") <= NARROW["width"]
    expect(page.get_by_label("Most chips")).to_have_value("100")
    visitor.enter("Most chips", "5")
    visitor.press("Allow as a guest")
    page.wait_for_url(re.compile("/done"))
    token = oauth.fetch_token(
        server["token_endpoint"], authorization_response=page.url, include_client_id=True
    )

    # From the app's own page, which is at another origin.
    bearer = {"Authorization": f"Bearer {token['access_token']}"}
    stake = {"method": "POST", "headers": bearer, "body": '{"stake": 10}'}
    me = f"{service.url}/api/v1/me"
    assert page.evaluate(CALL, [me, {"headers": bearer}]) == 200
    assert page.evaluate(CALL, [f"{service.url}/api/v1/games", stake]) == "over_token_limit"
    assert page.evaluate(CALL, [me, {"credentials": "include"}]) == "blocked"

    visitor.open("/account/settings")
    visitor.sees("at most 5 chips")
    visitor.sees("Last used on")
    visitor.press("Revoke")
    visitor.press("Revoke")
    visitor.sees("You have let no app in.")
    assert oauth.get(me).status_code == 401
    visitor.faults[:] = [
        fault for fault in visitor.faults if f"request to {app_site}/" not in fault
    ]


def test_a_player_signs_in_to_let_a_device_watch(new_visitor, service, app_site):
    player = service.anonymous().sign_up(username=fresh_name(), password=PASSWORD)
    oauth = OAuth2Session(client=DeviceClient("tienlen-play"))
    server = discover(oauth, service)
    device = oauth.post(
        server["device_authorization_endpoint"], {"client_id": "tienlen-play"}
    ).json()

    visitor = new_visitor(service, NARROW, "vi-VN")
    visitor.open(device["verification_uri"])
    for typed, shown in (("AAAA", "Mã này sai"), (device["user_code"].lower(), "tienlen play")):
        visitor.enter("Mã mà ứng dụng", typed)
        visitor.page.keyboard.press("Enter")
        visitor.sees(shown)
    visitor.follow("Tôi đã có tài khoản")
    visitor.page.locator("[name=username]").fill(player.username)
    visitor.page.locator("[name=password]").fill(PASSWORD)
    visitor.page.keyboard.press("Enter")
    visitor.sees(device["user_code"])
    visitor.press("Cho phép")
    visitor.sees("Đã kết nối ứng dụng")
    token = oauth.fetch_token(
        server["token_endpoint"], device_code=device["device_code"], include_client_id=True
    )["access_token"]

    # Later events are worked out once for all who follow a game, and must leave the hand out too.
    reader, players = Client(service.url).use(token), [player, service.guest()]
    game = seat_players(players, clock=SLOW)
    with reader.stream(at(game, "/stream")) as one, reader.stream("/me/stream") as mine:
        assert [next(events).data["you"] for events in (one, mine)] == [None, None]
        players[game["turn"]].move(game)
        for events in (one, mine):
            after = next(event.data for event in events if event.name == "game")
            assert (after["move_count"], after["you"]) == (1, None)
        oauth.post(server["revocation_endpoint"], {"client_id": "tienlen-play", "token": token})
        assert [*one, *mine] == []
    assert refused(reader.call("GET", "/me")) == (401, "unauthenticated")
