"""Notices through the real worker, to a real receiver and a real SMTP server."""

import re
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from accounts.delivery.slots import POSTS
from tests.harness.clients import PASSWORD
from tests.harness.processes import eventually, free_port
from tests.helpers import at
from tests.receiver import receiving


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def smtp():
    server = Controller(Mailbox(), hostname="127.0.0.1", port=free_port(), ready_timeout=60)
    server.start()
    yield server
    server.stop()


def test_mail_arrives_at_an_smtp_server(start_service, smtp):
    service, mailbox = start_service(EMAIL_URL=f"smtp://127.0.0.1:{smtp.port}"), smtp.handler
    me = service.anonymous().sign_up(username="Thảo", password=PASSWORD, email="thao@example.org")
    text = eventually(lambda: mailbox and mailbox.pop()).get_content()
    me.post("/email-confirmations", token=re.search(r"token=(\S+)", text)[1])

    host = service.guest()
    game = host.post("/games", invite=["Thảo"], clock={"turn_seconds": 86400})

    mail = eventually(lambda: mailbox and mailbox.pop())
    assert (mail["To"], mail["Subject"]) == (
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
        receiver.may_answer.clear()
        hooks = [hooked.post("/me/webhooks", url=receiver.url) for _ in range(5)]
        # Far more hanging deliveries than the workers can get through while the game is played.
        for _ in range(40):
            host.post("/games", invite=[hooked.username])
        eventually(lambda: len(receiver.requests) >= 5 * POSTS.each_line)

        game = host.post("/games", bots=["easy"] * 3, clock={"turn_seconds": 2, "missed_turns": 1})
        eventually(lambda: host.look(game)["status"] == "finished")

        assert {move["by"] for move in host.all(at(game, "/moves"))} == {"bot", "timeout"}
        sent = [d for hook in hooks for d in hooked.all(f"/me/webhooks/{hook['id']}/deliveries")]
        assert len(receiver.requests) < 200
        assert "delivered" not in {delivery["status"] for delivery in sent}
        for hook in hooks:
            hooked.ok("DELETE", f"/me/webhooks/{hook['id']}")
