import ssl
import threading
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

import httpx
import pytest
import standardwebhooks
import trustme
from django.utils.http import http_date

from accounts.notices.delivery import attempts, guard, http
from accounts.notices.delivery.slots import POSTS, Line
from accounts.notices.models import Delivery, Notice
from games.services.pruning import prune
from games.services.sweep import sweep
from tests.helpers import at, bad_fields, refused, together
from tests.receiver import receiving

NOT_PUBLIC = [
    *("127.0.0.2", "10.0.0.1", "172.16.0.1", "192.168.1.1", "169.254.0.1", "100.64.0.1"),
    *("0.0.0.0", "224.0.0.1", "192.0.0.8", "255.255.255.255", "::1", "::", "fe80::1", "fd00::1"),
    *("::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "::10.0.0.1", "ff02::1"),
]


def deliveries(player, hook):
    return player.all(f"/me/webhooks/{hook['id']}/deliveries")


def test_a_game_s_notices_arrive_signed_and_with_no_cards(table, lan, minh, receiver, worker):
    hook = lan.post("/me/webhooks", url=receiver.url)
    game = table([minh, lan], "3S 9S | 4S", invite=["lan"])
    minh.move(game)
    lan.move(game)
    worker.run()

    assert receiver.types == ["invited", "game_started", "your_turn", "game_finished"]
    for headers, body in receiver.requests:
        notice = standardwebhooks.Webhook(hook["secret"]).verify(body, headers)
        assert (sorted(notice), notice["game"]) == (["at", "game", "id", "type"], game["id"])
        assert notice["id"] == headers["webhook-id"]
    assert {delivery["status"] for delivery in deliveries(lan, hook)} == {"delivered"}


def test_a_refused_move_writes_no_notice(table, lan, minh, receiver):
    game = table([minh, lan], "3S 9S | 4S")
    lan.post("/me/webhooks", url=receiver.url)
    assert minh.call("POST", at(game, "/moves"), {"action": "play", "cards": "9S"}).is_error
    assert not Notice.objects.exists()


def test_a_busy_receiver_s_next_notice_takes_no_place_in_the_queue(lan, minh, receiver, worker):
    hook = lan.post("/me/webhooks", url=receiver.url)
    line = Line(UUID(hook["id"]), UUID(lan.id), "webhook")
    minh.post("/games", invite=["lan"])
    worker.run(worker.queue.pop())
    first = worker.queue.pop()
    for _ in range(POSTS.each_line):
        assert POSTS.take(line)

    minh.post("/games", invite=["lan"])
    worker.run(worker.queue.pop())
    queued = list(worker.queue)

    for _ in range(POSTS.each_line):
        POSTS.give_back(line)
    assert queued == []
    worker.run(first)
    worker.run()
    assert receiver.types == ["invited", "invited"]


def test_lost_and_repeated_tasks_deliver_once(lan, minh, receiver, worker, time):
    lan.post("/me/webhooks", url=receiver.url)
    minh.post("/games", invite=["lan"])
    late_routing = worker.queue.pop()
    time.jump(seconds=6)
    sweep()
    worker.run(worker.queue.pop())
    late_delivery = worker.queue.pop()
    assert receiver.types == []

    time.goes_by(seconds=6)
    assert receiver.types == ["invited"]

    worker.queue += [late_routing, late_delivery]
    worker.run()
    assert receiver.types == ["invited"]


@pytest.mark.parametrize("status", [500, 302])
def test_a_failure_is_retried_with_backoff_under_one_id(lan, receiver, invite, time, status):
    hook = lan.post("/me/webhooks", url=receiver.url)
    receiver.status = status
    invite()
    attempts = []
    # The waits are 5 to 6 seconds, and then 30 to 36.
    for seconds in (4, 2, 29, 7):
        time.goes_by(seconds=seconds)
        attempts.append(len(receiver.requests))
    receiver.status = 200
    time.goes_by(seconds=360)

    assert attempts == [1, 2, 2, 3]
    (delivery,) = deliveries(lan, hook)
    assert (delivery["status"], delivery["attempts"]) == ("delivered", 4)
    assert {headers["webhook-id"] for headers, _ in receiver.requests} == {delivery["id"]}


@pytest.mark.parametrize(("status", "tries"), [(410, 1), (503, 10)])
def test_a_webhook_is_switched_off(lan, receiver, invite, time, status, tries):
    hook = lan.post("/me/webhooks", url=receiver.url)
    receiver.status = status
    invite()
    for wait in attempts.BACKOFF:
        time.goes_by(seconds=wait.total_seconds() * (1 + attempts.JITTER))
    invite()

    assert len(receiver.requests) == tries
    assert not lan.get(f"/me/webhooks/{hook['id']}")["active"]
    time.jump(days=8)
    prune()
    assert deliveries(lan, hook) == []


def test_a_receiver_that_hangs_is_given_up_on(lan, receiver, invite, monkeypatch):
    monkeypatch.setattr(http, "TOTAL_SECONDS", 0.3)
    hook = lan.post("/me/webhooks", url=receiver.url)
    receiver.may_answer.clear()
    invite()
    assert deliveries(lan, hook)[0]["error"].startswith("No answer within")


def test_it_connects_to_the_checked_address_and_checks_the_name_s_certificate(
    lan, receiver, invite, names, monkeypatch
):
    authority, server = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("hook.invalid").configure_cert(server)
    client = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    authority.configure_trust(client)
    monkeypatch.setattr(http, "_tls", lambda: client)
    names["hook.invalid"] = names["other.invalid"] = ["127.0.0.1"]
    with receiving(server) as secure:
        for host in ("hook.invalid", "other.invalid"):
            lan.post("/me/webhooks", url=f"https://{host}:{secure.server_port}/")
        invite()

    assert [headers["host"] for headers, _ in secure.requests] == [
        f"hook.invalid:{secure.server_port}"
    ]


def test_a_name_that_resolves_to_a_private_address_gets_nothing(
    lan, receiver, invite, names, settings
):
    settings.TIENLEN_WEBHOOK_ALLOW = []
    names["hook.invalid"] = ["127.0.0.1"]
    hook = lan.post("/me/webhooks", url=f"http://hook.invalid:{receiver.server_port}/")
    invite()
    assert receiver.requests == []
    assert "only public addresses" in deliveries(lan, hook)[0]["error"]


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_the_guard_refuses_a_name_with_any_address_that_is_not_public(names, address):
    # The guard only judges: it makes no connection.
    url, public = httpx.URL("https://hook.invalid/"), ["1.2.3.4", "2a00::1"]
    names["hook.invalid"] = public
    assert guard.addresses_for(url) == public
    names["hook.invalid"] = [*public, address]
    with pytest.raises(guard.Refused):
        guard.addresses_for(url)


@pytest.mark.parametrize(
    "url",
    [
        *(
            "hook.invalid",
            "ftp://hook.invalid/",
            "https://",
            "https://a:b@hook.invalid/",
            "http://a b/",
        ),
        *("http://hook.invalid:99999/", "http://localhost/", "http://127.0.0.1/", "http://[::1]/"),
        *("http://2130706433/", "http://0x7f.1/", "http://[/", "http://xn--/"),
    ],
)
def test_a_bad_url_is_refused_at_once(lan, url):
    assert bad_fields(lan.call("POST", "/me/webhooks", {"url": url})) == ["url"]


def test_webhooks_are_few_and_private(lan, minh):
    hooks = [lan.post("/me/webhooks", url="https://hook.invalid/") for _ in range(5)]
    path = f"/me/webhooks/{hooks[0]['id']}"
    assert refused(lan.call("POST", "/me/webhooks", {"url": "https://hook.invalid/"}))[0] == 409
    assert refused(minh.call("GET", f"{path}/deliveries")) == (404, "not_found")
    assert refused(minh.call("DELETE", path)) == (404, "not_found")
    lan.ok("DELETE", path)
    assert len(lan.all("/me/webhooks")) == 4


def test_deleting_a_webhook_while_a_notice_is_routed_to_it(lan, minh, worker):
    for _ in range(10):
        hook = lan.post("/me/webhooks", url="https://hook.invalid/")
        minh.post("/games", invite=["lan"])
        routing = partial(worker.run, worker.queue.pop())
        together(routing, partial(lan.ok, "DELETE", f"/me/webhooks/{hook['id']}"))
    assert not Delivery.objects.exists()


def test_a_look_up_that_hangs_counts_against_the_timeout(lan, invite, monkeypatch):
    over = threading.Event()
    monkeypatch.setattr(http, "TOTAL_SECONDS", 0.3)
    monkeypatch.setattr(guard, "resolve", lambda host, port: over.wait() and [])
    hook = lan.post("/me/webhooks", url="https://hook.invalid/")
    invite()
    over.set()
    assert deliveries(lan, hook)[0]["error"].startswith("No answer within")


def waits(player, hook, time):
    due = (datetime.fromisoformat(each["next_attempt_at"]) for each in deliveries(player, hook))
    return [(moment - time.now).total_seconds() for moment in due]


def test_failures_do_not_come_back_together(lan, receiver, invite, time):
    hook = lan.post("/me/webhooks", url=receiver.url)
    receiver.status = 500
    for _ in range(5):
        invite()
    found = waits(lan, hook, time)
    assert len(set(found)) > 1
    assert 5 <= min(found) <= max(found) <= 6


def test_retry_after_is_heeded_for_up_to_a_day(lan, receiver, invite, time):
    receiver.status = 429
    in_an_hour = http_date((time.now + timedelta(hours=1)).timestamp())
    cases = {"120": 120, in_an_hour: 3600, "9" * 400: 86400, "-1": 5, "soon": 5, "0": 5}
    for header, least in cases.items():
        hook = lan.post("/me/webhooks", url=receiver.url)
        receiver.headers = {"Retry-After": header}
        invite()
        assert least <= waits(lan, hook, time)[0] <= least + 1, header
        lan.ok("DELETE", f"/me/webhooks/{hook['id']}")


def test_it_gets_only_the_types_that_it_chose(table, lan, minh, receiver, worker):
    hook = lan.post("/me/webhooks", url=receiver.url, types=["game_finished", "invited"])
    path = f"/me/webhooks/{hook['id']}"
    minh.move(table([minh, lan], "3S | 4S", invite=["lan"]))
    worker.run()
    assert receiver.types == hook["types"] == ["invited", "game_finished"]

    for types in ([], ["your_move"], ["reset_password"], "invited", None):
        assert bad_fields(lan.call("PATCH", path, {"types": types})) == ["types"]
    lan.ok("PATCH", path, {"types": ["game_started"]})
    minh.move(table([minh, lan], "3S | 4S", invite=["lan"]))
    worker.run()
    assert receiver.types[2:] == ["game_started"]


def test_its_owner_is_told_when_it_is_switched_off_and_a_test_switches_it_on(
    reader, lan, receiver, mails, time
):
    reader.ok("PATCH", "/me", {"notify_by_email": False})
    hook = reader.post("/me/webhooks", url=f"{receiver.url}?key=hush", types=["invited"])
    path = f"/me/webhooks/{hook['id']}"
    receiver.status = 410
    lan.post("/games", invite=["reader"])
    (mail,) = mails()
    assert mail.subject == "Tiến Lên: Your webhook was switched off"
    assert "hush" not in mail.body

    receiver.status = 500
    reader.post(f"{path}/test")
    time.goes_by(seconds=0)
    assert (deliveries(reader, hook)[0]["status"], reader.get(path)["active"]) == ("failed", False)

    receiver.status = 204
    assert refused(lan.call("POST", f"{path}/test")) == (404, "not_found")
    test = reader.post(f"{path}/test")
    assert mails() == []
    headers, body = receiver.requests[-1]
    assert standardwebhooks.Webhook(hook["secret"]).verify(body, headers)["id"] == test["id"]
    assert reader.get(path)["active"]
    assert receiver.types == ["invited", "test", "test"]
