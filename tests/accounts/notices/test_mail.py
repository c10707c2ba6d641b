import re
from datetime import datetime
from zoneinfo import ZoneInfo

from tests.accounts.notices.mailboxes import token_in
from tests.harness.clients import PASSWORD, seat_players
from tests.harness.processes import free_port
from tests.helpers import at, bad_fields, refused

SLOW = {"turn_seconds": 3600}


def test_a_link_confirms_only_the_address_that_it_was_sent_to(lan, mails, anonymous, time):
    lan.ok("PATCH", "/me", {"email": "old@example.org", "password": PASSWORD})
    old = token_in(mails()[0], "confirm-email")
    lan.ok("PATCH", "/me", {"email": "new@example.org", "password": PASSWORD})
    (mail,) = mails()

    assert bad_fields(anonymous.call("POST", "/email-confirmations", {"token": old})) == ["token"]
    anonymous.post("/email-confirmations", token=token_in(mail, "confirm-email"))

    assert mail.to == ["new@example.org"]
    assert lan.get("/me")["email_confirmed"]
    assert not lan.ok("PATCH", "/me", {"email": None, "password": PASSWORD})["email_confirmed"]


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


def test_a_turn_s_mail_says_who_what_and_by_when(table, reader, lan, hoa, mails, time):
    reader.ok("PATCH", "/me", {"time_zone": "Asia/Ho_Chi_Minh"})
    game = table([lan, reader, hoa], "3S 3C 9S | 4S 4D KH | 5S 6S", clock=SLOW)
    game = lan.move(game, action="play", cards=["3S", "3C"])
    assert mails() == []
    time.goes_by(seconds=15)

    (mail,) = mails()

    deadline = datetime.fromisoformat(game["deadline"]).astimezone(ZoneInfo("Asia/Ho_Chi_Minh"))
    assert mail.subject == "Tiến Lên: Your turn against lan, hoa"
    assert "lan played 3♠ 3♣." in mail.body
    assert f"{deadline:%A} {deadline.day} {deadline:%B, %H:%M} (Asia/Ho_Chi_Minh)" in mail.body
    assert f"Head after move 1: {game['head']}" in mail.body
    assert set(re.findall(r"\w+[♠♣♦♥]", mail.body)) == {"3♠", "3♣"}


def test_six_games_that_wait_together_are_one_mail(table, reader, lan, mails, time):
    games = []
    for _ in range(6):
        games.append(table([reader, lan], "3S 9S | 4S 5S", clock=SLOW))
        assert mails() == []
        time.goes_by(seconds=10)
    reader.move(games[0])
    time.goes_by(seconds=5)

    (mail,) = mails()

    assert mail.subject == "Tiến Lên: Your turn against lan (and 4 more)"
    assert re.findall(r"/play/(\S+)", mail.body) == [game["id"] for game in games[1:]]


def test_a_steady_trickle_of_turns_holds_no_mail_back_for_long(table, reader, lan, mails, time):
    sent = []
    for _ in range(9):
        table([reader, lan], "3S 9S | 4S 5S", clock=SLOW)
        sent += mails()
        time.goes_by(seconds=14)

    assert (len(sent), len(mails())) == (0, 1)


def test_a_turn_that_was_taken_sends_no_mail(table, reader, lan, mails, time):
    game = table([reader, lan], "3S 9S | 4S 5S", clock=SLOW)
    assert mails() == []
    reader.move(game)
    time.goes_by(seconds=120)
    assert mails() == []


def test_a_reminder_and_a_result_are_mailed(table, reader, lan, mails, time):
    game = table([reader, lan], "3S | 4S 5S", clock=SLOW, stake=10)
    for seconds in (0, 15, 2880, 15):
        time.goes_by(seconds=seconds)
    _, reminder = mails()
    won = reader.move(game)["result"]["payments"]

    (result,) = mails()

    assert reminder.subject == "Tiến Lên: Your time is running out against lan"
    assert f"Your place: 1 of 2. Chips: +{sum(each['amount'] for each in won)}." in result.body


def test_a_result_says_who_gave_up_and_names_no_chips_without_a_stake(
    table, reader, lan, minh, mails, time
):
    clock = SLOW | {"missed_turns": 1}
    game = table([reader, lan, minh], "3S 7S | 4S 5S | 6S 8S", clock=clock, stake=0)
    minh.move(game, action="resign")

    time.goes_by(hours=1)

    result = mails()[-1]
    assert "minh resigned.\nYou ran out of time.\nYour place: 2 of 3.\n" in result.body


def test_strangers_cannot_use_up_a_friend_s_invitations(
    table, reader, lan, minh, hoa, mails, settings
):
    reader.move(table([reader, lan], "3S | 4S"))
    settings.TIENLEN_THROTTLE = True
    for stranger in [minh, hoa] * 11:
        stranger.post("/games", invite=["reader"], clock=SLOW)
    assert len(mails()) == 20

    lan.post("/games", invite=["reader"], clock=SLOW)

    assert [mail.subject for mail in mails()] == ["Tiến Lên: lan invites you to a game"]
