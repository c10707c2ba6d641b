"""A practice game against bots waits for its player."""

import pytest

from accounts.models import Player
from tests.helpers import at

DAY = 86400
HANDS = "3S 5S 7S | 4S 6S 8S"
WAITING = {"clock": {"turn_seconds": 14 * DAY, "missed_turns": 1}, "holidays": False}


@pytest.fixture(autouse=True)
def lan_gets_mail(lan):
    Player.objects.filter(id=lan.id).update(email="lan@example.org", email_confirmed=True)


def test_it_waits_without_mail_and_ends_once_abandoned(time, lan, mailoutbox):
    game = lan.post("/games", players=2, bots=["easy"], **WAITING)

    time.goes_by(minutes=1)
    time.goes_by(days=13.9)
    assert lan.look(game)["turn"] == 0
    time.goes_by(days=0.1)
    time.goes_by(hours=1)

    record = lan.get(at(game, "/record"))
    mine = [(move["action"], move["by"]) for move in record["moves"] if move["seat"] == 0]
    assert mine == [("resign", "timeout")]
    assert lan.post("/verify", **record)["valid"]
    assert Player.objects.get(id=lan.id).unfinished_games == 0
    assert mailoutbox == []


@pytest.mark.parametrize("terms", [{"stake": 1}, {"clock": {"turn_seconds": 13 * DAY}}])
def test_other_slow_games_against_bots_send_mail(table, time, lan, mailoutbox, terms):
    table([lan], HANDS, bots=["easy"], **WAITING | terms)

    time.goes_by(days=12)
    time.goes_by(hours=1)

    assert any("running out" in mail.subject for mail in mailoutbox)
