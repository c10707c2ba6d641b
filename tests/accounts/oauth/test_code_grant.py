"""The authorization code grant, and the refusals that RFC 9700 lists."""

from datetime import timedelta
from urllib.parse import urlencode

import pytest
from authlib.oauth2.rfc8414 import AuthorizationServerMetadata

from tests.accounts.oauth.flows import REDIRECT, SITE, App, error_of, query_of
from tests.helpers import bad_fields, refused, together
from tienlen_service.plumbing.clock import rfc3339


def asking(client, request):
    return client.call("GET", f"/consent?{urlencode({'request': request})}")


def test_the_metadata_is_valid(anonymous):
    metadata = anonymous.http.get(f"{SITE}/.well-known/oauth-authorization-server").json()
    AuthorizationServerMetadata(metadata).validate()
    assert (metadata["issuer"], metadata["code_challenge_methods_supported"]) == (SITE, ["S256"])


def test_consent_gives_an_ordinary_token_for_a_year(time, app, browser, anonymous, new_client):
    shown = asking(anonymous, app.request(scope="read play")).json()
    assert shown["app"] == {"client_id": app.id, "name": "Card table"}
    assert (shown["owner"]["username"], shown["leads_to"]) == ("hoa", "app.example")

    back = browser.post("/consent", request=app.request(), allow=True)["redirect_to"]
    assert back.startswith(f"{REDIRECT}?")
    assert (query_of(back)["state"], query_of(back)["iss"]) == ("mine", SITE)
    answer = app.exchange(query_of(back)["code"])
    assert answer.headers["Cache-Control"] == "no-store"
    client = new_client().use(app.oauth.parse_request_body_response(answer.text)["access_token"])

    assert client.get("/me")["username"] == "lan"
    token = client.get("/tokens/current")
    assert (token["app"], token["scope"], token["max_hold"]) == (shown["app"], "play", 100)
    assert token["expires_at"] == rfc3339(time.now + timedelta(days=365))
    assert token in browser.all("/tokens")
    time.jump(days=365)
    assert refused(client.call("GET", "/me")) == (401, "unauthenticated")


def test_only_a_session_can_allow_but_anyone_can_decline(app, lan, anonymous, browser):
    allow = {"request": app.request(), "allow": True}
    assert refused(lan.call("POST", "/consent", allow)) == (403, "forbidden")
    assert refused(anonymous.call("POST", "/consent", allow)) == (401, "unauthenticated")
    del browser.http.headers["X-CSRFToken"]
    assert refused(browser.call("POST", "/consent", allow)) == (403, "forbidden")
    back = query_of(anonymous.post("/consent", request=app.request(), allow=False)["redirect_to"])
    assert (back["error"], back["state"], back["iss"]) == ("access_denied", "mine", SITE)


def test_a_reused_code_revokes_its_token_even_after_it_has_expired(time, app, browser, new_client):
    code = app.code(browser)
    client = new_client().use(app.exchange(code).json()["access_token"])
    time.jump(hours=1)
    client.get("/me")
    assert error_of(app.exchange(code)) == "invalid_grant"
    assert refused(client.call("GET", "/me")) == (401, "unauthenticated")


def test_a_code_that_comes_four_times_at_once_leaves_no_token(app, browser):
    code = app.code(browser)
    answers = together(*[lambda: app.exchange(code)] * 4)
    assert sorted(answer.status_code for answer in answers) == [200, 400, 400, 400]
    assert not [token for token in browser.all("/tokens") if token["app"]]


def test_a_code_is_bound_to_its_verifier_redirect_app_grant_and_time(time, app, browser, minh):
    code = app.code(browser)
    assert error_of(app.exchange(code, code_verifier="x" * 64)) == "invalid_grant"
    assert error_of(app.exchange(code, code_verifier="")) == "invalid_request"
    assert error_of(app.exchange(code, redirect_uri=f"{REDIRECT}/")) == "invalid_grant"
    assert error_of(app.exchange(code, client_id=App(minh, minh).id)) == "invalid_grant"
    assert error_of(app.poll(code)) == "invalid_grant"
    time.jump(minutes=2)
    assert error_of(app.exchange(code)) == "invalid_grant"
    time.jump(seconds=-1)
    assert app.exchange(code).status_code == 200


def test_a_faulty_request_gets_an_error_and_no_code(app, browser):
    for changes, error in [
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge_method": None}, "invalid_request"),
        ({"code_challenge_method": None, "code_challenge": None}, "invalid_request"),
        ({"scope": "account"}, "invalid_scope"),
        ({"scope": "play account"}, "invalid_scope"),
        ({"response_type": "token"}, "unsupported_response_type"),
    ]:
        assert asking(browser, app.request(**changes)).json()["fault"]
        back = browser.post("/consent", request=app.request(**changes), allow=True)["redirect_to"]
        assert query_of(back)["error"] == error
        assert "code" not in query_of(back)


def test_a_fault_is_told_in_the_players_language(app, browser):
    for changes in ({"scope": "account"}, {"code_challenge": None}, {"redirect_uri": "x:/y"}):
        query = urlencode({"request": app.request(**changes)})
        told = browser.http.get(f"/consent?{query}", headers={"Accept-Language": "vi"}).json()
        assert "Ứng dụng" in (told.get("fault") or told["errors"]["request"][0])


def test_a_redirect_that_nearly_matches_leads_nowhere(hoa, anonymous, browser):
    app = App(hoa, anonymous, REDIRECT, "http://127.0.0.1/cb", "com.example.app:/done")
    for uri in [
        *(f"{REDIRECT}{more}" for more in ("/", "x", "/../x", "?a=1", "#a", "\n", "\0")),
        *("https://app.example:8443/done", "https://APP.example/done", "http://app.example/done"),
        *("https://app.example.evil.example/done", "https://app.example@evil.example/done"),
        *("http://127.0.0.1:80@evil.example/cb", "http://127.0.0.1.evil.example/cb"),
        *("http://localhost:5000/cb", "http://127.0.0.1:5000/cb/", "http://127.0.0.1:99999/cb"),
        None,
    ]:
        request = app.request(redirect_uri=uri)
        assert bad_fields(asking(browser, request)) == ["request"]
        for allow in (True, False):
            answer = browser.call("POST", "/consent", {"request": request, "allow": allow})
            assert bad_fields(answer) == ["request"]
    for uri in ("http://127.0.0.1:5000/cb", "com.example.app:/done"):
        outcome = browser.post("/consent", request=app.request(redirect_uri=uri), allow=True)
        assert outcome["redirect_to"].startswith(f"{uri}?code=")


@pytest.mark.parametrize("path", ["/oauth/authorize", "/device"])
def test_a_consent_page_cannot_be_framed(anonymous, path):
    page = anonymous.http.get(SITE + path)
    assert (page.status_code, page.headers["X-Frame-Options"]) == (200, "DENY")
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]


def test_bad_calls_of_the_token_endpoint_are_told_why(app, browser):
    code = app.code(browser)
    assert error_of(app.exchange(code, client_id="no\0body")) == "invalid_client"
    assert error_of(app.exchange(code, client_id=[app.id, app.id])) == "invalid_request"
    assert error_of(app.exchange(code, grant_type="password")) == "unsupported_grant_type"
    assert error_of(app.http.post(f"{SITE}/oauth/token", json={"code": code})) == "invalid_request"
    assert bad_fields(asking(browser, app.request(client_id="no\0body"))) == ["client_id"]


def test_an_app_revokes_only_its_own_tokens(app, let_in, lan):
    client = let_in()
    assert error_of(app.post("revoke", token=lan.token)) == "invalid_grant"
    assert error_of(app.post("revoke", token=client.token, client_id="tienlen-play"))
    client.get("/me")
    for _ in range(2):
        assert app.post("revoke", token=client.token).status_code == 200
    assert refused(client.call("GET", "/me")) == (401, "unauthenticated")
    lan.get("/me")
