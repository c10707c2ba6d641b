"""Tokens, scopes, passwords, the page's session, and deleting an account."""

import pytest

from accounts.models import Player
from tests.harness.clients import PASSWORD, play_together, seat_players
from tests.helpers import at, bad_fields, refused


@pytest.mark.parametrize(
    ("scope", "allowed"),
    [("read", [200, 403, 403]), ("play", [200, 201, 403]), ("account", [200, 201, 201])],
)
def test_scopes(lan, new_client, scope, allowed):
    client = new_client().use(lan.post("/tokens", scope=scope)["token"])
    calls = [("GET", "/me"), ("POST", "/games"), ("POST", "/tokens")]
    assert [client.call(*call).status_code for call in calls] == allowed


def test_a_token_is_listed_without_its_secret_and_revoked_only_by_its_owner(lan, minh, new_client):
    token = lan.post("/tokens", name="phone")
    phone = new_client().use(token["token"])
    assert token["token"] not in str(lan.all("/tokens"))

    assert refused(minh.call("DELETE", f"/tokens/{token['id']}")) == (404, "not_found")
    assert phone.get("/me")["id"] == lan.id
    lan.ok("DELETE", f"/tokens/{token['id']}")
    assert refused(phone.call("GET", "/me")) == (401, "unauthenticated")


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(lan, anonymous):
    wrong = anonymous.call("POST", "/tokens", {"username": "lan", "password": "not it at all"})
    unknown = anonymous.call("POST", "/tokens", {"username": "nobody", "password": PASSWORD})
    assert refused(wrong) == (401, "unauthenticated")
    assert wrong.content == unknown.content


def test_changing_the_password_revokes_the_other_tokens(lan, new_client):
    other = new_client().use(lan.post("/tokens")["token"])
    new = {"password": "sáu bảy tám chín"}
    assert bad_fields(lan.call("POST", "/me/password", new)) == ["old_password"]

    lan.post("/me/password", old_password=PASSWORD, **new)

    assert lan.get("/me")["id"] == lan.id
    assert refused(other.call("GET", "/me")) == (401, "unauthenticated")
    assert new_client().post("/tokens", username="lan", **new)["token"]


def test_the_session_needs_its_csrf_token(lan, anonymous):
    page, credentials = anonymous, {"username": "lan", "password": PASSWORD}
    assert refused(page.call("POST", "/session", credentials)) == (403, "forbidden")
    assert refused(page.call("POST", "/accounts", {"guest": True, "session": True})) == (
        403,
        "forbidden",
    )
    page.http.get("http://localhost/admin/login/")
    page.http.headers["X-CSRFToken"] = page.http.cookies["csrftoken"]

    page.post("/session", **credentials)

    assert page.get("/me")["id"] == lan.id
    assert refused(page.call("POST", "/games")) == (403, "forbidden")
    page.http.headers["X-CSRFToken"] = page.http.cookies["csrftoken"]
    page.post("/me/password", old_password=PASSWORD, password="sáu bảy tám chín")
    assert page.post("/games")["you"]["seat"] == 0
    page.ok("DELETE", "/session")
    assert refused(page.call("GET", "/me")) == (401, "unauthenticated")


def test_deleting_an_account_erases_the_person_and_keeps_the_records(sign_up, minh, anonymous):
    lan = sign_up("lan", email="lan@example.org")
    lan.post("/me/webhooks", url="https://example.org/hook")
    game = seat_players([lan, minh], stake=5)
    assert refused(lan.call("DELETE", "/me", {"password": PASSWORD})) == (409, "games_unfinished")
    play_together([lan, minh], game)
    invitation = minh.post("/games", invite=["lan"])
    assert bad_fields(lan.call("DELETE", "/me", {"password": "wrong"})) == ["password"]

    lan.ok("DELETE", "/me", {"password": PASSWORD})

    assert refused(lan.call("GET", "/me")) == (401, "unauthenticated")
    assert refused(anonymous.call("GET", "/players/lan")) == (404, "not_found")
    erased = Player.objects.get(id=lan.id)
    assert (erased.username, erased.email, erased.webhooks.count()) == (None, "", 0)
    assert minh.look(invitation)["seats"][1]["invited"] is None
    record = anonymous.get(at(game, "/record"))
    assert record["names"] == [None, "minh"]
    assert anonymous.post("/verify", **record)["valid"]
    assert {"id": lan.id, "username": None} in [e["counterparty"] for e in minh.all("/me/ledger")]
    assert refused(minh.call("POST", at(game, "/rematch"))) == (409, "not_open")


def test_an_operator_s_sign_in_wakes_the_streams_of_the_session_that_it_ends(lan, client):
    Player.objects.create_superuser("thu", PASSWORD)
    client.force_login(before := Player.objects.get(id=lan.id))
    client.post("/admin/login/", {"username": "thu", "password": PASSWORD})
    assert Player.objects.get(id=lan.id).version > before.version
