"""What a session or a token may do without the password, and what ends with it."""

from functools import partial
from uuid import UUID, uuid4

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.http import urlsafe_base64_encode

from accounts import sessions
from accounts.models import Player, Token
from accounts.notices.models import Delivery, Notice, Subscription
from accounts.notices.services import push, webhooks
from accounts.services import links, tokens
from accounts.services.credentials import Credential
from games.log.services import rotation
from games.services.pruning import prune
from tests.harness.clients import PASSWORD, play_together, seat_players
from tests.helpers import at, bad_fields, refused
from tienlen_service.plumbing.problems import Problem

NEW = "sáu bảy tám chín"
SIGNED_OUT = (401, "unauthenticated")


@pytest.fixture
def browser(new_client):
    def signed_in(path="/session", **body):
        page = new_client()
        page.http.get("http://localhost/")
        page.http.headers["X-CSRFToken"] = page.http.cookies["csrftoken"]
        page.id = page.post(path, **body or {"username": "lan", "password": PASSWORD})["id"]
        page.http.headers["X-CSRFToken"] = page.http.cookies["csrftoken"]
        return page

    return signed_in


@pytest.fixture
def new_guest(browser):
    return partial(browser, "/accounts", guest=True, session=True)


def subscribe(client):
    key = ec.generate_private_key(ec.SECP256R1()).public_key()
    point = key.public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    )
    keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(bytes(16))}
    return client.post("/me/push", endpoint=f"https://push.example.org/{uuid4()}", keys=keys)["id"]


def subscriptions():
    return {str(id) for id in Subscription.objects.values_list("id", flat=True)}


def test_every_change_of_address_needs_the_password(lan, browser):
    for caller in (lan, browser()):
        for email in ("lan@example.org", "other@example.org", None):
            before = caller.get("/me")["email"]
            for given in ({}, {"password": "a wrong one"}):
                assert bad_fields(caller.call("PATCH", "/me", {"email": email} | given)) == [
                    "password"
                ]
            assert caller.ok("PATCH", "/me", {"email": before})["email"] == before
            assert (
                caller.ok("PATCH", "/me", {"email": email, "password": PASSWORD})["email"] == email
            )


def test_a_session_needs_the_password_for_an_account_token(lan, browser, new_guest, anonymous):
    page = browser()
    for body in ({}, {"scope": "account"}, {"password": "a wrong one"}):
        assert bad_fields(page.call("POST", "/tokens", body)) == ["password"]
    assert page.post("/tokens", password=PASSWORD)["scope"] == "account"
    assert page.post("/tokens", scope="play")["scope"] == "play"
    assert new_guest().post("/tokens")["scope"] == "account"
    assert bad_fields(anonymous.call("POST", "/tokens", {"password": PASSWORD})) == ["username"]


def test_a_guest_gets_a_mail_only_once_the_sign_up_has_succeeded(new_guest, lan):
    guest, body = new_guest(), {"password": PASSWORD, "email": "thu@example.org"}
    mails = Notice.objects.filter(type="confirm_email")
    assert not guest.call("POST", "/me/password", body | {"username": "lan"}).is_success
    assert (guest.get("/me")["email"], mails.count()) == (None, 0)

    assert guest.post("/me/password", **body, username="thu")["email"] == body["email"]
    assert mails.count() == 1
    full = lan.call("POST", "/me/password", body | {"old_password": PASSWORD})
    assert bad_fields(full) == ["email"]


def test_without_mail_nothing_waits_for_a_mail(sign_up, anonymous, settings):
    settings.TIENLEN_MAIL_IS_SET_UP = False
    lan, refusal = sign_up("lan", email="lan@example.org"), (409, "mail_not_set_up")
    new = {"email": "new@example.org"}
    assert not anonymous.post("/accounts", guest=True)["mail_is_set_up"]
    assert refused(anonymous.call("POST", "/password-resets", new)) == refusal
    assert refused(lan.call("PATCH", "/me", new | {"password": PASSWORD})) == refusal
    assert lan.ok("PATCH", "/me", {"email": None, "password": PASSWORD})["email"] is None


@pytest.mark.parametrize("scope", ["read", "play", "account"])
def test_any_token_can_revoke_itself(lan, new_client, scope):
    client = new_client().use(lan.post("/tokens", scope=scope)["token"])
    client.ok("DELETE", "/tokens/current")
    assert refused(client.call("GET", "/me")) == SIGNED_OUT
    assert len(lan.all("/tokens")) == 1


def test_a_subscription_ends_with_its_session_or_token(lan, browser):
    page = browser()
    by_token, _ = subscribe(lan), subscribe(page)
    assert refused(page.call("DELETE", "/tokens/current")) == (404, "not_found")
    page.ok("DELETE", "/session")
    assert subscriptions() == {by_token}
    lan.ok("DELETE", "/tokens/current")
    assert (subscriptions(), Player.objects.get(id=lan.id).has_push) == (set(), False)


@pytest.mark.parametrize("way", ["expiry", "a lost key"])
def test_a_slow_table_waits_for_one_whose_pushes_ended_with_a_session(
    time, lan, minh, browser, way
):
    subscribe(browser())
    if way == "expiry":
        time.jump(days=366)
        prune()
    else:
        rotation.rotate(old_secret_key=None, old_signing_key=None, store=False)
    game = lan.post("/games", players=2, stake=1, clock={"turn_seconds": 3600})
    time.jump(days=2)
    assert minh.post(at(game, "/join"))["status"] == "open"


@pytest.mark.parametrize("way", ["token", "session", "reset", "undo"])
def test_shutting_others_out_ends_their_pushes_and_webhooks(lan, browser, anonymous, way):
    callers = {"token": lan, "session": browser(), "thief": browser()}
    made = {name: subscribe(caller) for name, caller in callers.items()}
    Subscription.objects.filter(id=subscribe(lan)).update(token=None)
    hook = callers["thief"].post("/me/webhooks", url="https://example.org/hook")
    callers["thief"].post(f"/me/webhooks/{hook['id']}/test")
    test, player = Delivery.objects.select_related("webhook").get(), Player.objects.get()

    if way == "reset":
        token = links.reset(player).partition("token=")[2]
        anonymous.post("/password-resets/confirm", token=token, password=NEW)
    elif way == "undo":
        link = links.undoing(player.email_changes.create(old_email="lan@example.org"))
        anonymous.post("/email-restorations", token=link.partition("token=")[2])
    else:
        callers[way].post("/me/password", old_password=PASSWORD, password=NEW)
    webhooks.switch_on(test.webhook)

    assert subscriptions() == {id for name, id in made.items() if name == way}
    assert not player.webhooks.get().active
    assert [name for name, caller in callers.items() if caller.call("GET", "/me").is_success] == [
        name for name in callers if name == way
    ]
    if way == "session":
        callers[way].ok("DELETE", "/session")
        assert subscriptions() == set()


def test_a_call_that_raced_its_token_s_end_leaves_nothing(lan):
    by = Credential(Player.objects.get(), token_id=Token.objects.get().id)
    lan.ok("DELETE", "/tokens/current")
    for late in (
        tokens.issue,
        partial(webhooks.create, url="https://example.org/hook"),
        partial(push.subscribe, endpoint="https://push.example.org/1", p256dh=b"", auth=b""),
    ):
        with pytest.raises(Problem, match="signed out"):
            late(by=by)


def test_a_known_session_is_read_with_its_player_and_a_wrong_guess_is_not_used(new_guest):
    guest, other = new_guest(), new_guest()
    sessions._holders[guest.http.cookies["sessionid"]] = UUID(other.id)
    assert guest.get("/me")["id"] == guest.id
    with CaptureQueriesContext(connection) as queries:
        guest.get("/rulesets")
    assert len(queries) == 1


def test_a_first_password_ends_the_other_sessions(new_guest, new_client):
    guest, copy = new_guest(), new_client()
    copy.http.cookies = guest.http.cookies
    assert copy.get("/me")["id"] == guest.id
    guest.post("/me/password", password=NEW)
    assert guest.get("/me")["id"] == guest.id
    assert refused(copy.call("GET", "/me")) == SIGNED_OUT


def test_use_extends_a_session_and_its_cookie_once_a_day(time, lan, browser):
    page = browser()
    for _ in range(3):
        time.jump(days=300)
        prune()
        assert "Max-Age=31536000" in page.call("GET", "/me").headers["Set-Cookie"]
        until = Session.objects.get().expire_date
        time.jump(hours=23)
        assert "Set-Cookie" not in page.call("GET", "/me").headers
        assert Session.objects.get().expire_date == until
    time.jump(days=366)
    assert refused(page.call("GET", "/me")) == SIGNED_OUT


@pytest.mark.parametrize("pruned", [False, True])
def test_only_a_guest_who_has_played_never_expires(time, lan, browser, new_guest, pruned):
    player, idler, member = new_guest(), new_guest(), browser()
    play_together([player, member], seat_players([player, member]))
    for _ in range(2):
        time.jump(days=1000)
        while pruned and prune():
            pass
    assert Session.objects.count() == (1 if pruned else 3)
    answer = player.call("GET", "/me")
    assert (answer.json()["id"], "sessionid" in answer.cookies) == (player.id, True)
    assert [refused(each.call("GET", "/me")) for each in (idler, member)] == [SIGNED_OUT] * 2


def test_a_read_token_does_not_make_its_player_present(time, lan, minh, new_client):
    reader = new_client().use(lan.post("/tokens", scope="read")["token"])
    game = lan.post("/games")
    time.jump(seconds=40)
    assert reader.look(game)["seats"][0]["present"] is False
    lan.get("/me")
    assert minh.look(game)["seats"][0]["present"] is True
