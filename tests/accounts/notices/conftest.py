"""Nothing here sends to anything but a receiver that the test starts on loopback."""

from ipaddress import ip_network

import pytest

from accounts.notices.delivery import guard
from tests.accounts.notices.mailboxes import token_in
from tests.receiver import receiving


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """The stub resolver's table. Any other name is a mistake in the test."""
    table = {"127.0.0.1": ["127.0.0.1"]}
    monkeypatch.setattr(guard, "resolve", lambda host, port: table[host])
    return table


@pytest.fixture
def receiver(settings):
    settings.TIENLEN_WEBHOOK_ALLOW = [ip_network("127.0.0.1/32")]
    with receiving() as started:
        yield started


@pytest.fixture
def invite(lan, minh, worker):
    def cause_a_notice():
        game = minh.post("/games", invite=["lan"], clock={"turn_seconds": 86400})
        worker.run()
        return game

    return cause_a_notice


@pytest.fixture
def mails(worker, mailoutbox):
    """Delivers what is waiting, and takes what has been sent since the last call."""

    def take():
        worker.run()
        sent = mailoutbox[:]
        mailoutbox.clear()
        return sent

    return take


@pytest.fixture
def reader(sign_up, mails, anonymous):
    """A player with a confirmed address."""
    player = sign_up("reader", email="reader@example.org")
    anonymous.post("/email-confirmations", token=token_in(mails()[0], "confirm-email"))
    return player
