from datetime import datetime, timedelta

import pytest

from accounts.models import Player
from games.tournaments.models import Tournament
from tests.games.tournaments.leagues import SLOW

TERMS = {"clock": SLOW["clock"] | {"missed_turns": 1, "reserve_seconds": 0}}


@pytest.fixture
def go_away(time):
    def go(player, days):
        player.ok("PUT", "/me/holiday", {"until": (time.now + timedelta(days=days)).isoformat()})

    return go


@pytest.fixture
def days_to_move(time):
    def days(cup):
        (game,) = cup.in_play
        return round((datetime.fromisoformat(game["deadline"]) - time.now) / timedelta(days=1), 2)

    return days


def on_turn(cup):
    (game,) = cup.in_play
    return cup.seated(game)[game["turn"]], game


def test_a_round_waits_seven_days_and_warns(
    league, lan, minh, time, go_away, days_to_move, mailoutbox, verify
):
    cup = league(lan, minh, rounds=1, terms=TERMS).start()
    away, game = on_turn(cup)
    Player.objects.filter(id=away.id).update(email="away@example.org", email_confirmed=True)
    for days, waited, warnings in [(7, 8, 0), (30, 8, 1)]:
        go_away(away, days)
        cup.worker.run()
        warned = [mail for mail in mailoutbox if "your whole holiday" in mail.subject]
        assert (days_to_move(cup), len(warned)) == (waited, warnings)
    assert "Move by" in warned[0].body
    time.goes_by(days=7, seconds=1)
    assert away.look(game)["seats"][game["turn"]]["away_until"] is None
    assert cup.status == "active"
    time.goes_by(days=1)
    time.goes_by(seconds=1)
    assert cup.status == "finished"
    assert verify(cup.record())[0] == 0


def test_the_days_are_the_tables_for_a_whole_round(league, lan, minh, time, go_away, days_to_move):
    cup = league(lan, minh, games_per_round=2, terms=TERMS).start()
    first, game = on_turn(cup)
    go_away(first, 5)
    time.goes_by(days=5, hours=12)
    first.move(game)
    for player in (lan, minh):
        go_away(player, 20)
    assert days_to_move(cup) == 3
    cup.end_games()
    assert (cup.get()["round"], days_to_move(cup)) == (1, 3)
    cup.end_games()
    assert (cup.get()["round"], days_to_move(cup)) == (2, 8)


def test_one_that_an_earlier_release_opened_has_no_limit(league, lan, minh, go_away, days_to_move):
    cup = league(lan, minh, terms=TERMS)
    Tournament.objects.update(holiday_days=None)
    go_away(on_turn(cup.start())[0], 30)
    assert days_to_move(cup) == 31
