"""`master` at a table under `street`."""

import pytest

from games.bots import levels
from tests.helpers import at

# The bot goes out with its one card, given the chance.
HANDS = "3S 7D 8D JC | 4S 5D QC | 9H"


@pytest.fixture(autouse=True)
def warm(monkeypatch):
    monkeypatch.setattr(levels, "SECONDS_TO_THINK", 60)
    levels.warm_up()


def made(player, game):
    return [(move["seat"], move["action"]) for move in player.all(at(game, "/moves"))]


@pytest.fixture
def led(table, lan, minh, worker, time):
    """Lan has led and Minh is on turn, ahead of the bot. Gives the game and the bots' tasks."""

    def lead(level="master", ruleset="street", turn_seconds=30):
        clock = {"turn_seconds": turn_seconds}
        game = table([lan, minh], HANDS, bots=[level], ruleset=ruleset, clock=clock)
        assert game["seats"][2]["bot"] == level
        lan.move(game, action="play", cards=["3S"])
        return game, [task for task in worker.queue if task[0] == "bots.take_turn"]

    return lead


@pytest.mark.parametrize(("turn_seconds", "wait"), [(30, 5), (600, 60)])
def test_it_jumps_in_once_people_have_had_time(led, lan, worker, time, turn_seconds, wait):
    game, (task,) = led(turn_seconds=turn_seconds)
    time.jump(seconds=wait - 0.1)
    worker.run(task)
    assert made(lan, game) == [(0, "play")]
    time.jump(seconds=0.1)
    worker.run(task)
    worker.run(task)
    assert made(lan, game) == [(0, "play"), (2, "play")]


def test_a_person_who_moves_in_time_comes_first(led, lan, minh, worker, time):
    game, (task,) = led()
    minh.move(game, action="play", cards=["QC"])
    time.jump(seconds=5)
    worker.run(task)
    assert made(lan, game) == [(0, "play"), (1, "play")]


@pytest.mark.parametrize(
    "terms", [{"level": "expert"}, {"ruleset": "classic"}, {"turn_seconds": 3600}], ids=str
)
def test_no_jump_is_planned(led, terms):
    assert led(**terms)[1] == []


def test_it_jumps_ahead_of_a_bot_at_once(table, lan, worker):
    game = table([lan], HANDS, bots=["easy", "master"], ruleset="street")
    lan.move(game, action="play", cards=["3S"])
    worker.run()
    assert made(lan, game)[:2] == [(0, "play"), (2, "play")]


def test_it_does_not_skip_a_person_while_a_bot_is_on_turn(table, lan, minh, worker, time):
    game = table([lan], "3S 7D 8D JC | 4D 6C | 4S 5D QC | 9H", ruleset="street")
    lan.post(at(game, "/bots"), level="easy")
    minh.post(at(game, "/join"))
    lan.post(at(game, "/bots"), level="master")
    lan.move(game, action="play", cards=["3S"])
    worker.run()
    assert made(lan, game) == [(0, "play"), (1, "play")]
    assert lan.look(game)["turn"] == 2


def test_it_peeks_on_its_turn_and_then_moves(table, lan, worker):
    game = table([lan], "3S 7D 8D JC | 4S 5D QC", bots=["master"], ruleset="street")
    lan.move(game, action="play", cards=["3S"])
    worker.run()
    assert made(lan, game)[1] == (1, "peek")
    assert lan.look(game)["turn"] == 0
