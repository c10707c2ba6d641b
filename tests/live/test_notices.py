"""Notices through the real worker, to a real receiver and a real SMTP server."""

import re
import ssl

import pytest
import standardwebhooks
import trustme

from accounts.notices.delivery.slots import POSTS
from tests.accounts.notices.mailboxes import smtp_server
from tests.accounts.notices.push_service import PushService
from tests.harness.clients import PASSWORD
from tests.harness.processes import eventually
from tests.helpers import at
from tests.receiver import receiving

pytestmark = pytest.mark.slow

HANGING = 200
"""Far more deliveries than one account's share can get through during a test."""


def hang(receiver, hooked):
    receiver.may_answer.clear()
    hooks = [hooked.post("/me/webhooks", url=receiver.url) for _ in range(5)]
    # A game makes at least two notices: of its start and of its end.
    for _ in range(HANGING // len(hooks) // 2):
        hooked.move(hooked.post("/games", players=2, bots=["easy"]), action="resign")
    eventually(lambda: len(receiver.requests) >= len(hooks) * POSTS.each_line)
    return hooks


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """A server's context, with a certificate that a service started from here will trust."""
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    return context


@pytest.fixture
def mailbox(tls):
    with smtp_server(ssl_context=tls) as started:
        yield started


def test_every_channel_gets_through_past_receivers_that_hang(start_service, mailbox, tls):
    service = start_service(
        EMAIL_URL=f"smtps://127.0.0.1:{mailbox.port}", TIENLEN_WEBHOOK_ALLOW="127.0.0.1/32"
    )
    me = service.anonymous().sign_up(username="Thảo", password=PASSWORD, email="thao@example.org")
    text = eventually(lambda: mailbox and mailbox.pop()).get_content()
    me.post("/email-confirmations", token=re.search(r"token=(\S+)", text)[1])

    host, hooked = service.guest(), service.guest()
    with receiving() as hanging, receiving(tls) as mine, receiving(kind=PushService) as pushes:
        secret = me.post("/me/webhooks", url=mine.url.replace("http:", "https:"))["secret"]
        device = pushes.new_device(me.get("/push-key")["key"])
        me.post("/me/push", **device.subscription)
        hang(hanging, hooked)

        game = host.post("/games", invite=["Thảo"], clock={"turn_seconds": 86400})

        eventually(lambda: mailbox and mine.requests and device.messages)
        # Were they served in turn, all of these would have been tried first.
        assert len(hanging.requests) < HANGING / 2

    (headers, body), mail = mine.requests[0], mailbox.pop()
    assert standardwebhooks.Webhook(secret).verify(body, headers)["game"] == game["id"]
    assert device.messages[0]["game"] == game["id"]
    assert (mail["To"], mail["Subject"].strip()) == (
        "thao@example.org",
        f"Tiến Lên: {host.username} invites you to a game",
    )
    assert "Hello Thảo" in mail.get_content()
    assert f"{service.url}/play/{game['id']}" in mail.get_content()
    link = re.fullmatch(r"<(\S+)>", mail["List-Unsubscribe"].strip())[1]
    me.http.post(link).raise_for_status()
    assert not me.get("/me")["notify_by_email"]


def test_receivers_that_hang_delay_no_bot_and_no_timeout(service):
    hooked, host = service.guest(), service.guest()
    with receiving() as receiver:
        hooks = hang(receiver, hooked)

        game = host.post("/games", bots=["easy"] * 3, clock={"turn_seconds": 2, "missed_turns": 1})
        eventually(lambda: host.look(game)["status"] == "finished")

        assert {move["by"] for move in host.all(at(game, "/moves"))} == {"bot", "timeout"}
        sent = [d for hook in hooks for d in hooked.all(f"/me/webhooks/{hook['id']}/deliveries")]
        assert len(receiver.requests) < HANGING
        assert "delivered" not in {delivery["status"] for delivery in sent}
        for hook in hooks:
            hooked.ok("DELETE", f"/me/webhooks/{hook['id']}")
