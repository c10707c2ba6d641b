"""What the service writes about the clock, and that its records then verify."""

import random
from datetime import timedelta

import pytest
from django.core.management import call_command

from games.engine import formats
from games.models import Game
from games.services import audit, deadlines, records
from tests.harness.clients import seat_players
from tests.helpers import at

DAY = 86400
NO_LUCK = {"instant_wins": []}


def checked_record(player, game):
    record = player.get(at(game, "/record"))
    assert player.post("/verify", **record) == {"valid": True, "problems": []}
    assert list(audit.faults()) == []
    return record


@pytest.fixture
def earlier_format(monkeypatch):
    today = records.header_for

    def deal(players, **terms):
        def header_for(sitting):
            header = today(sitting) | {"format": "tienlen-record/2"}
            del header["clock"]
            return header

        with monkeypatch.context() as patch:
            patch.setattr(records, "header_for", header_for)
            return seat_players(players, options=NO_LUCK, **terms)

    return deal


@pytest.mark.parametrize("act", ["suspend", "erase"])
def test_a_suspension_is_no_timeout(lan, minh, act):
    game = seat_players([lan, minh], options=NO_LUCK, clock={"turn_seconds": DAY})
    call_command(act, "lan", "--reason=Abuse")
    record = checked_record(minh, game)
    assert (record["header"]["format"], record["header"]["clock"]) == (
        formats.LATEST,
        game["clock"],
    )
    assert [(move["action"], move["by"]) for move in record["moves"]] == [("resign", "operator")]
    assert not minh.look(game)["seats"][0]["timed_out"]


def test_a_suspension_in_a_game_of_an_earlier_format(earlier_format, lan, minh):
    game = earlier_format([lan, minh], clock={"turn_seconds": DAY})
    call_command("suspend", "lan", "--reason=Abuse")
    record = minh.get(at(game, "/record"))
    verdict = minh.post("/verify", **record)
    assert (record["header"]["format"], verdict["valid"]) == ("tienlen-record/2", True)
    assert [(flaw["code"], flaw["move"]) for flaw in verdict["warnings"]] == [("clock", 1)]
    assert not minh.look(game)["seats"][0]["timed_out"]
    assert list(audit.faults()) == []


def test_a_suspension_waits_while_the_seat_could_be_chopped(table, worker, lan, minh, caplog):
    game = table([lan, minh], "3S 5S 2S | 4S 6S 7S", ruleset="southern", options=NO_LUCK)
    for player, card in ((lan, "3S"), (minh, "4S"), (lan, "2S")):
        player.move(game, action="play", cards=[card])
    call_command("suspend", "lan", "--reason=Abuse")
    assert minh.move(game, action="pass")["status"] == "active"
    worker.sweep()
    assert minh.all(at(game, "/moves"))[-1]["by"] == "operator"
    assert "set aside" not in caplog.text


def test_a_wrong_deadline_times_nobody_out(time, lan, minh):
    game = seat_players([lan, minh], options=NO_LUCK, clock={"missed_turns": 1})
    Game.objects.update(turn_started_at=time.now - timedelta(seconds=50), due_at=time.now)
    time.goes_by(seconds=59)
    assert lan.look(game)["move_count"] == 0
    time.goes_by(seconds=1)
    assert [move["by"] for move in checked_record(lan, game)["moves"]] == ["timeout"]


def test_when_the_machine_s_clock_steps_back_the_record_s_goes_on(time, lan, minh):
    game = seat_players([lan, minh], ruleset="street", options=NO_LUCK, clock={"missed_turns": 1})
    time.goes_by(seconds=10)
    lan.move(game, action="peek", target=1)
    time.jump(hours=-7)
    [lan, minh][game["turn"]].move(game)
    time.jump(seconds=60)
    deadlines.attend(game_id=game["id"])
    peek, play, timeout = checked_record(lan, game)["moves"]
    assert (peek["at"] == play["at"] < timeout["at"], timeout["by"]) == (True, "timeout")


@pytest.mark.parametrize("seed", range(3))
def test_an_honest_timeout_always_fits_and_is_never_held_back(time, lan, minh, hoa, seed):
    rng, players = random.Random(seed), [lan, minh, hoa]
    clock = {"turn_seconds": 20, "reserve_seconds": 45, "missed_turns": 2}
    game = seat_players(players, players=3, ruleset="street", options=NO_LUCK, clock=clock)
    time.worker.sweep()
    for _ in range(14):
        if rng.random() < 0.2:
            time.jump(seconds=100)
            time.worker.sweep()
        time.goes_by(seconds=rng.choice([1, 19.999, 20, 31.5]))
        player = rng.choice(players)
        deeds = [{"action": "peek", "target": rng.randrange(3)}, {"action": "pass"}]
        plays = player.look(game)["you"]["legal_plays"][:2]
        deeds += [{"action": "play", "cards": cards} for cards in plays]
        player.call("POST", at(game, "/moves"), rng.choice(deeds))
    while (row := Game.objects.get()).status == "active":
        time.goes_by(seconds=(row.deadline - time.now).total_seconds())
        assert Game.objects.get().head != row.head
    record = checked_record(lan, game)
    assert record["moves"][-1]["by"] == "timeout"
