"""Whoever finds a signed-in browser, or a token, cannot keep the account."""

import pytest
from django.core.management import call_command

from tests.accounts.notices.mailboxes import token_in
from tests.harness.clients import PASSWORD
from tests.helpers import bad_fields, refused

OLD, THIEF = "reader@example.org", "thief@example.org"


@pytest.fixture
def browser(reader, new_client):
    page = new_client()
    page.http.get("http://localhost/")
    page.http.headers["X-CSRFToken"] = page.http.cookies["csrftoken"]
    page.post("/session", username="reader", password=PASSWORD)
    page.http.headers["X-CSRFToken"] = page.http.cookies["csrftoken"]
    return page


@pytest.fixture
def move(mails, anonymous):
    """Changes the address and confirms it. Gives the token that the old one was sent."""

    def to(player, email):
        old = player.get("/me")["email"]
        player.ok("PATCH", "/me", {"email": email, "password": PASSWORD})
        sent = {mail.to[0]: mail for mail in mails()}
        anonymous.post("/email-confirmations", token=token_in(sent[email], "confirm-email"))
        return token_in(sent[old], "undo-email")

    return to


def undo(caller, token):
    return caller.call("POST", "/email-restorations", {"token": token})


def sign_in(caller, password, username="reader"):
    return caller.call("POST", "/tokens", {"username": username, "password": password})


@pytest.mark.parametrize("email", [THIEF, None, ""])
def test_a_session_needs_the_password_to_lose_a_confirmed_address(browser, mails, email):
    for given in ({}, {"password": "a wrong one"}):
        assert bad_fields(browser.call("PATCH", "/me", {"email": email} | given)) == ["password"]
    assert browser.ok("PATCH", "/me", {"email": OLD, "language": "en"})["email_confirmed"]
    assert mails() == []
    changed = browser.ok("PATCH", "/me", {"email": email, "password": PASSWORD})
    assert changed["email"] == (email or None)
    assert [m.subject for m in mails() if m.to == [OLD]] == ["Tiến Lên: Your address was changed"]


def test_the_old_address_takes_the_account_back(reader, move, mails, anonymous):
    token = move(reader, THIEF)
    later = move(reader, "accomplice@example.org")
    reader.post("/me/password", old_password=PASSWORD, password="the thief's own", username="gone")

    assert undo(anonymous, token).status_code == 204

    assert refused(reader.call("GET", "/me")) == (401, "unauthenticated")
    assert sign_in(anonymous, "the thief's own", "gone").status_code == 401
    for used in (token, later):
        assert bad_fields(undo(anonymous, used)) == ["token"]
    (mail,) = mails()
    assert mail.to == [OLD]
    assert "password for gone:" in mail.body
    reset = token_in(mail, "reset-password")
    anonymous.post("/password-resets/confirm", token=reset, password="mine once more")
    assert sign_in(anonymous, "mine once more", "gone").is_success


def test_undoing_ends_sessions_and_keeps_an_unchanged_password(browser, reader, move, anonymous):
    undo(anonymous, move(reader, THIEF))
    assert refused(browser.call("GET", "/me")) == (401, "unauthenticated")
    assert sign_in(anonymous, PASSWORD).is_success


def test_the_first_address_outranks_a_later_one(reader, move, anonymous):
    first, second = move(reader, THIEF), move(reader, "accomplice@example.org")
    assert [undo(anonymous, token).status_code for token in (second, first)] == [204, 204]
    assert reader.use(sign_in(anonymous, PASSWORD).json()["token"]).get("/me")["email"] == OLD


def test_the_link_lasts_a_week_and_cannot_be_altered(reader, move, anonymous, time):
    token = move(reader, THIEF)
    assert bad_fields(undo(anonymous, token.replace(".", ".1", 1))) == ["token"]
    time.jump(days=7)
    assert bad_fields(undo(anonymous, token)) == ["token"]
    assert reader.get("/me")["email"] == THIEF


def test_confirmations_use_up_no_resets(reader, lan, mails, anonymous, settings):
    settings.TIENLEN_THROTTLE = True
    for _ in range(6):
        lan.ok("PATCH", "/me", {"email": OLD, "password": PASSWORD})
        mails()
    for _ in range(5):
        anonymous.post("/password-resets", email=OLD)
        assert [mail.subject for mail in mails()] == ["Tiến Lên: Reset your password"]
    assert refused(anonymous.call("POST", "/password-resets", {"email": OLD})) == (429, "throttled")


def test_a_renamed_player_is_told_the_name_to_sign_in_with(reader, mails):
    call_command("rename", "reader", "Hằng", reason="Rude")
    (mail,) = mails()
    assert mail.to == [OLD]
    assert "your name to Hằng" in mail.body


def test_every_link_follows_the_public_url(reader, lan, mails, settings):
    settings.TIENLEN_PUBLIC_URL = site = "http://tienlen.example:8080"
    games = [lan.post("/games", private=True) for _ in range(2)]
    reader.ok("PATCH", "/me", {"email": THIEF, "password": PASSWORD})
    links = [word for mail in mails() for word in mail.body.split() if "://" in word]
    links += [games[0]["invite_url"], lan.get("/games?limit=1")["next"]]
    assert len(links) >= 4
    assert all(link.startswith(f"{site}/") for link in links)
