import re

import pytest

from tests.harness.clients import PASSWORD, seat_players
from tests.harness.processes import free_port
from tests.helpers import at, bad_fields, refused

SLOW = {"turn_seconds": 3600}


def token_in(mail, page):
    return re.search(rf"/{page}\?token=(\S+)", mail.body)[1]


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


def test_a_link_confirms_only_the_address_that_it_was_sent_to(lan, mails, anonymous, time):
    lan.ok("PATCH", "/me", {"email": "old@example.org"})
    old = token_in(mails()[0], "confirm-email")
    lan.ok("PATCH", "/me", {"email": "new@example.org"})
    (mail,) = mails()

    assert bad_fields(anonymous.call("POST", "/email-confirmations", {"token": old})) == ["token"]
    anonymous.post("/email-confirmations", token=token_in(mail, "confirm-email"))

    assert mail.to == ["new@example.org"]
    assert lan.get("/me")["email_confirmed"]
    assert not lan.ok("PATCH", "/me", {"email": None})["email_confirmed"]


def test_a_reset_tells_the_caller_nothing_and_works_once(reader, sign_up, mails, anonymous):
    sign_up("other", email="unconfirmed@example.org")
    mails()
    asked = ["READER@example.org", "nobody@example.org", "unconfirmed@example.org"]
    answers = [anonymous.call("POST", "/password-resets", {"email": email}) for email in asked]
    assert {(answer.status_code, answer.content) for answer in answers} == {(202, b"")}
    (mail,) = mails()
    reset = {"token": token_in(mail, "reset-password"), "password": "sáu bảy tám chín"}

    anonymous.post("/password-resets/confirm", **reset)

    assert refused(reader.call("GET", "/me")) == (401, "unauthenticated")
    assert anonymous.call("POST", "/tokens", {"username": "reader", "password": PASSWORD}).is_error
    assert anonymous.post("/tokens", username="reader", password=reset["password"])["token"]
    assert bad_fields(anonymous.call("POST", "/password-resets/confirm", reset)) == ["token"]


def test_only_slow_games_are_mailed_and_only_to_confirmed_addresses(reader, lan, sign_up, mails):
    sign_up("other", email="unconfirmed@example.org")
    mails()
    lan.post("/games", invite=["reader"], clock={"turn_seconds": 3599})
    assert mails() == []

    reader.ok("PATCH", "/me", {"language": "vi"})
    game = lan.post("/games", invite=["reader", "other"], clock=SLOW)

    (mail,) = mails()
    assert (mail.to, mail.subject) == (
        ["reader@example.org"],
        "Tiến Lên: lan mời bạn chơi một ván",
    )
    assert f"/play/{game['id']}" in mail.body


def test_a_notice_that_is_out_of_date_is_dropped(table, reader, lan, mails, worker, time):
    game = table([reader, lan], "3S 9S KS | 4S 10S", clock=SLOW)
    for player in (reader, lan):
        time.jump(seconds=1)
        player.move(game)
    reader.post(at(lan.post("/games", invite=["reader"], clock=SLOW), "/leave"))
    worker.run()
    time.goes_by(seconds=15)

    subjects = sorted(mail.subject for mail in mails())

    assert subjects == ["Tiến Lên: Your turn against lan"]


def test_one_click_unsubscribes_and_merely_opening_the_link_does_not(reader, lan, mails, anonymous):
    lan.post("/games", invite=["reader"], clock=SLOW)
    (mail,) = mails()
    link = mail.extra_headers["List-Unsubscribe"].strip("<>")
    assert link in mail.body
    assert "<form" in anonymous.http.get(link).text
    assert anonymous.http.post(link + "x").status_code == 400
    assert reader.get("/me")["notify_by_email"]

    anonymous.http.post(link, data={"List-Unsubscribe": "One-Click"}).raise_for_status()

    seat_players([lan, reader], clock=SLOW)
    assert mails() == []


def test_mail_that_cannot_be_sent_is_tried_again(reader, lan, mails, time, settings):
    working = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    lan.post("/games", invite=["reader"], clock=SLOW)
    assert mails() == []

    settings.EMAIL_BACKEND = working
    time.goes_by(seconds=6)

    assert len(mails()) == 1
