"""Registering apps, what their tokens reach, and how those end."""

import io
import zipfile
from uuid import UUID

import pytest

from accounts.models import Player, Token
from accounts.notices.models import Webhook
from accounts.oauth import redirects
from accounts.oauth.models import App, Code
from accounts.services import players
from games.services.pruning import prune
from tests.accounts.oauth.flows import SITE, error_of
from tests.harness.clients import PASSWORD
from tests.helpers import at, bad_fields, refused

HOOK = "https://hook.invalid/"


@pytest.mark.parametrize(
    "uri",
    [
        *("http://app.example/", "https://app.example/#x", "https://a@app.example/", "/done"),
        *("https://*.example/", "https://app.example\\@b.example/", "https://ápp.example/"),
        *("javascript:/alert(1)", "data:/x", "myapp://done", "https://app.example:70000/"),
        *("http://localhost.example/", "https://", "https://app.example/a b", "a.b://[/"),
    ],
)
def test_an_unsafe_redirect_uri_is_not_allowed(uri):
    assert not redirects.is_allowed(uri)


def test_registering_listing_and_the_limits(lan, minh, let_in):
    body = {"name": "Bàn <b>", "redirect_uris": ["https://a.example/x?y=1", "http://[::1]:80"]}
    made = lan.call("POST", "/me/apps", body, key="k").json()
    assert lan.call("POST", "/me/apps", body, key="k").json() == made == made | body
    assert (lan.all("/me/apps"), minh.all("/me/apps")) == ([made], [])
    assert refused(minh.call("DELETE", f"/me/apps/{made['client_id']}")) == (404, "not_found")
    assert refused(let_in().call("POST", "/me/apps", body)) == (403, "forbidden")
    bad = lan.call("POST", "/me/apps", {"name": " ", "redirect_uris": ["http://a.example/"]})
    assert bad_fields(bad) == ["name", "redirect_uris"]
    for _ in range(19):
        lan.post("/me/apps", name="More")
    assert refused(lan.call("POST", "/me/apps", body)) == (409, "too_many_apps")


def test_a_read_token_of_an_app_sees_a_hand_only_once_the_game_is_over(lan, minh, table, let_in):
    game = table([lan, minh], "3S 9H | 4S 6S")
    lan.ok("PUT", at(game, "/orders"), {"auto_pass": True})
    reader = let_in("read")
    for path in (at(game), "/games", "/me/turns", at(game, "/stream"), "/me/stream"):
        assert "9H" in lan.call("GET", path).text
        seen = reader.call("GET", path).text
        assert game["id"] in seen
        assert "9H" not in seen
        assert "auto_pass" not in seen
    for route in ("/hint", "/ruling?cards=9H"):
        answer = reader.call("GET", at(game, route))
        assert refused(answer) == (403, "forbidden")
        assert "no hand" in answer.json()["detail"]
    assert let_in("play").look(game)["you"]["hand"] == ["3S", "9H"]
    minh.move(game, action="resign")
    assert reader.look(game)["you"]["seat"] == 0


def test_no_app_sees_the_email_address(lan, let_in):
    Player.objects.filter(id=lan.id).update(email="lan@example.org", balance=0)
    app = let_in()
    assert [me["email"] for me in (app.get("/me"), app.post("/me/refill"))] == [None, None]
    for client, shown in ((lan, True), (app, False)):
        export = zipfile.ZipFile(io.BytesIO(client.call("GET", "/me/export").content))
        assert any(b"lan@example.org" in export.read(name) for name in export.namelist()) == shown


def test_a_play_token_keeps_webhooks_of_its_own_which_end_with_it(lan, let_in):
    app, other = let_in(), let_in()
    its = [app.post("/me/webhooks", url=HOOK)["id"] for _ in range(5)]
    assert refused(app.call("POST", "/me/webhooks", {"url": HOOK})) == (409, "too_many_webhooks")
    mine = lan.post("/me/webhooks", url=HOOK)["id"]
    assert [len(client.all("/me/webhooks")) for client in (lan, app, other)] == [6, 5, 0]
    for client, id in ((app, mine), (other, its[0])):
        for method, route, body in (
            *(("GET", "", None), ("PATCH", "", {"types": ["your_turn"]}), ("DELETE", "", None)),
            *(("GET", "/deliveries", None), ("POST", "/test", None)),
        ):
            answer = client.call(method, f"/me/webhooks/{id}{route}", body)
            assert refused(answer) == (404, "not_found")
    assert refused(let_in("read").call("GET", "/me/webhooks")) == (403, "forbidden")
    app.ok("DELETE", "/tokens/current")
    assert [hook["id"] for hook in lan.all("/me/webhooks")] == [mine]


ENDINGS = {
    "app deleted": lambda app, hoa, lan: hoa.ok("DELETE", f"/me/apps/{app.id}"),
    "owner deleted": lambda app, hoa, lan: hoa.ok("DELETE", "/me", {"password": PASSWORD}),
    "owner suspended": lambda app, hoa, lan: players.set_suspended(
        player_id=UUID(hoa.id), suspended=True
    ),
    "player deleted": lambda app, hoa, lan: lan.ok("DELETE", "/me", {"password": PASSWORD}),
    "password changed": lambda app, hoa, lan: lan.post(
        "/me/password", old_password=PASSWORD, password="another long phrase"
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_tokens_codes_and_webhooks_end_together(ending, app, let_in, browser, hoa, lan):
    client, code, device = let_in(), app.code(browser), app.post("device").json()
    browser.post("/consent", user_code=device["user_code"], allow=True)
    client.post("/me/webhooks", url=HOOK)
    ENDINGS[ending](app, hoa, lan)
    assert refused(client.call("GET", "/me")) == (401, "unauthenticated")
    assert error_of(app.exchange(code)) in ("invalid_grant", "invalid_client")
    assert error_of(app.poll(device["device_code"])) in ("invalid_grant", "invalid_client")
    assert not Webhook.objects.exists()
    assert not Player.objects.get(id=lan.id).has_webhooks
    prune()
    assert App.objects.exists() == (ending not in ("app deleted", "owner deleted"))


def test_a_suspended_player_s_code_gives_no_token(app, browser, lan):
    code = app.code(browser)
    players.set_suspended(player_id=UUID(lan.id), suspended=True)
    assert error_of(app.exchange(code)) == "invalid_grant"


def test_pruning_takes_old_codes_and_expired_tokens(time, let_in, lan):
    let_in().post("/me/webhooks", url=HOOK)
    time.jump(days=364)
    prune()
    assert (Code.objects.count(), Webhook.objects.count()) == (0, 1)
    time.jump(days=1)
    prune()
    assert not Token.objects.exclude(app=None).exists()
    assert not Player.objects.get(id=lan.id).has_webhooks


def test_only_the_origin_of_its_redirect_may_use_an_app_s_token(let_in, lan, browser, anonymous):
    def allowed(client, origin, method="GET", path="/me", **headers):
        answer = client.http.request(method, path, headers={"Origin": origin, **headers})
        assert "Access-Control-Allow-Credentials" not in answer.headers
        return answer.headers.get("Access-Control-Allow-Origin") == origin

    app, its, other = let_in(), "https://app.example", "https://other.example"
    preflight = {"method": "OPTIONS", "Access-Control-Request-Method": "POST"}
    assert allowed(anonymous, its, **preflight)
    assert not allowed(anonymous, other, **preflight)
    lan.post("/me/apps", name="Other", redirect_uris=[f"{other}:443/"])
    assert allowed(anonymous, other, **preflight)

    assert allowed(app, its)
    assert not any(allowed(app, origin) for origin in (other, f"{its}:8443", "null"))
    assert not any(allowed(client, its) for client in (lan, browser, anonymous))
    assert allowed(anonymous, its, "POST", f"{SITE}/oauth/token")
    assert not allowed(browser, its, path=f"{SITE}/oauth/authorize")
    app.ok("DELETE", "/tokens/current")
    assert allowed(app, its), "the page must be able to read the 401"
