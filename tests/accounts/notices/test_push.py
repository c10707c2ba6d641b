from functools import partial

import pytest

from accounts.notices.models import Notice, Subscription
from tests.accounts.notices.push_service import PushService, encoded
from tests.harness.clients import PASSWORD
from tests.helpers import bad_fields, refused, together
from tests.receiver import receiving


@pytest.fixture
def push_service(receiver, time):
    with receiving(kind=PushService) as started:
        started.now = lambda: time.now.timestamp()
        yield started


@pytest.fixture
def new_device(push_service, anonymous):
    return lambda: push_service.new_device(anonymous.get("/push-key")["key"])


@pytest.fixture
def device(lan, new_device):
    made = new_device()
    lan.post("/me/push", **made.subscription)
    return made


def test_a_turn_arrives_signed_and_encrypted(table, lan, minh, device, push_service, worker):
    game = table([minh, lan], "3S 9S | 4S KH")
    minh.move(game)
    worker.run()

    started, turn = device.messages
    assert (started["type"], turn["type"]) == ("game_started", "your_turn")
    assert (turn["game"], turn["url"]) == (game["id"], f"/play/{game['id']}")
    assert turn["title"] == "Your turn against minh"
    assert turn["body"].startswith("minh played 3♠.\nMove by ")
    assert len({headers["topic"] for headers, _ in push_service.requests}) == 1
    assert game["id"] not in str(push_service.requests)


@pytest.mark.parametrize(
    ("showing", "seconds_later", "is_pushed"),
    [("it", 29, False), ("it", 30, True), ("it", -3600, True), ("/play/x", 0, True), ("", 0, True)],
)
def test_a_browser_is_pushed_nothing_about_the_game_on_its_screen(
    table, lan, minh, device, new_device, worker, time, showing, seconds_later, is_pushed
):
    game = table([minh, lan], "3S 9S | 4S KH")
    worker.run()
    (subscription,) = lan.all("/me/push")
    lan.post("/me/push", **(other := new_device()).subscription)
    path = f"/play/{game['id']}" if showing == "it" else showing
    lan.ok("PATCH", f"/me/push/{subscription['id']}", {"on_screen": path})
    time.jump(seconds=seconds_later)
    minh.move(game)
    worker.run()
    assert [message["type"] for message in device.messages[1:]] == ["your_turn"] * is_pushed
    assert [message["type"] for message in other.messages] == ["your_turn"]


@pytest.mark.parametrize(
    ("status", "kept", "arrives"),
    [(404, 0, 0), (410, 0, 0), (400, 1, 0), (406, 1, 1), (429, 1, 1), (503, 1, 1)],
)
def test_a_refusal(lan, device, push_service, invite, time, caplog, status, kept, arrives):
    push_service.status = status
    invite()
    push_service.status = 201
    time.goes_by(seconds=6)
    assert (len(lan.all("/me/push")), len(device.messages)) == (kept, arrives)
    assert f"not taken by 127.0.0.1: The receiver answered {status}." in caplog.text
    assert device.subscription["endpoint"].rpartition("/")[2] not in caplog.text


def test_a_throttled_push_waits_as_long_as_it_is_asked_to(device, push_service, invite, time):
    push_service.status, push_service.headers = 406, {"Retry-After": "900"}
    invite()
    push_service.status = 201
    time.goes_by(seconds=899)
    assert (len(push_service.requests), len(device.messages)) == (1, 0)
    time.goes_by(seconds=1)
    assert len(device.messages) == 1


def test_a_token_is_reused_for_over_an_hour_and_never_once_expired(
    device, push_service, invite, time
):
    for minutes in (0, 61, 13 * 60):
        time.jump(minutes=minutes)
        invite()
    first, second, third = (headers["authorization"] for headers, _ in push_service.requests)
    assert first == second != third
    assert len(device.messages) == 3


@pytest.mark.parametrize(
    ("sender", "site", "contact"),
    [
        ("Club <club@tiếnlên.vn>", "", "mailto:club@xn--tinln-ksa0754c.vn"),
        ("club@LOCALHOST", "https://cards.example.org:8443", "https://cards.example.org"),
        ("Tiến Lên <tienlen@localhost>", "", "mailto:tienlen@example.org"),
        ("tienlen@192.168.1.5", "https://192.168.1.5", "mailto:tienlen@example.org"),
        ("tienlen@[::1]", "https://[::1]", "mailto:tienlen@example.org"),
        ("tienlen@pi.local", "https://pi.local", "mailto:tienlen@example.org"),
    ],
)
def test_the_contact_has_a_public_name(
    device, push_service, invite, settings, sender, site, contact
):
    settings.DEFAULT_FROM_EMAIL, settings.TIENLEN_PUBLIC_URL = sender, site
    invite()
    assert push_service.contacts == [contact]


def test_a_turn_taken_before_the_retry_is_not_pushed(
    table, lan, minh, device, push_service, worker, time
):
    push_service.status = 503
    game = table([lan, minh], "3S 9S | 4S KH")
    worker.run()
    lan.move(game)
    push_service.status = 201
    time.goes_by(seconds=6)
    assert (len(push_service.requests), device.messages) == (2, [])


def test_the_guard_holds_for_push_too(lan, new_device, push_service, invite, names, settings):
    settings.TIENLEN_WEBHOOK_ALLOW = []
    subscription = new_device().subscription
    assert bad_fields(lan.call("POST", "/me/push", subscription)) == ["endpoint"]

    names["push.invalid"] = ["127.0.0.1"]
    endpoint = subscription["endpoint"].replace("127.0.0.1", "push.invalid")
    lan.post("/me/push", **subscription | {"endpoint": endpoint})
    invite()
    assert push_service.requests == []


def test_keys_are_checked_and_may_be_padded(lan, new_device):
    subscription = new_device().subscription
    good = subscription["keys"]
    off_the_curve = encoded(b"\4" + b"\1" * 64)
    bad = [{"p256dh": off_the_curve}, {"p256dh": good["auth"]}, {"auth": "é"}, {"auth": "a"}]
    for keys in [None, {}, "keys", *(good | change for change in bad)]:
        assert bad_fields(lan.call("POST", "/me/push", subscription | {"keys": keys})) == ["keys"]

    padded = {"p256dh": good["p256dh"] + "=", "auth": good["auth"] + "=="}
    made = lan.post("/me/push", **subscription | {"keys": padded})
    assert sorted(made) == ["created_at", "endpoint", "id"]


def test_a_browser_belongs_to_the_last_who_subscribed_with_it(lan, minh, device, invite):
    (mine,) = lan.all("/me/push")
    assert lan.post("/me/push", **device.subscription)["id"] == mine["id"]
    assert refused(minh.call("DELETE", f"/me/push/{mine['id']}")) == (404, "not_found")

    minh.post("/me/push", **device.subscription)
    invite()

    assert (lan.all("/me/push"), Notice.objects.count()) == ([], 0)


def test_two_accounts_race_for_one_browser(lan, minh, new_device):
    for count in range(1, 6):
        subscription = new_device().subscription
        together(*(partial(each.post, "/me/push", **subscription) for each in (lan, minh)))
        assert Subscription.objects.count() == count


def test_the_oldest_gives_way_and_all_go_with_the_account(lan, new_device, time):
    made = []
    for _ in range(11):
        time.jump(seconds=1)
        made.append(lan.post("/me/push", **new_device().subscription))
    assert lan.all("/me/push") == made[:0:-1]

    lan.ok("DELETE", "/me", {"password": PASSWORD})
    assert not Subscription.objects.exists()


def test_a_play_token_s_subscriptions_are_its_own_and_end_with_it(
    lan, device, new_device, new_client
):
    (mine,) = lan.all("/me/push")
    app = new_client().use(lan.post("/tokens", scope="play")["token"])
    for _ in range(11):
        app.post("/me/push", **new_device().subscription)
    assert (len(app.all("/me/push")), len(lan.all("/me/push"))) == (10, 11)
    for method, body in (("PATCH", {"on_screen": "/"}), ("DELETE", None)):
        assert refused(app.call(method, f"/me/push/{mine['id']}", body)) == (404, "not_found")
    app.ok("DELETE", "/tokens/current")
    assert lan.all("/me/push") == [mine]
