"""A level that searches waits for its search, and is refused if it has none."""

import sys
import threading

import pytest

from games.bots import levels
from games.services import bots
from tests.harness.clients import simple_move
from tests.helpers import refused
from tienlen_service.plumbing import workers


@pytest.fixture(autouse=True)
def compiling(monkeypatch):
    monkeypatch.setattr(levels, "_search_is_missing", threading.Event())
    levels._search_is_missing.set()


@pytest.fixture
def bot_on_turn(table, lan):
    def deal(level):
        game = table([lan], "3S 5S 9S | 4S 6S 8S", bots=[level])
        return lan.move(game, **simple_move(lan.look(game)))

    return deal


def test_master_waits_for_its_search_and_holds_up_no_other(bot_on_turn, lan, time, worker):
    master, medium = bot_on_turn("master"), bot_on_turn("medium")
    time.goes_by(minutes=5)
    assert [lan.look(game)["move_count"] for game in (master, medium)] == [1, 2]
    assert not worker.queue
    bots.prepare_search(lambda: None)
    time.goes_by()
    assert lan.look(master)["move_count"] == 2


def test_a_level_that_cannot_run_is_refused(lan, monkeypatch):
    announced = []
    monkeypatch.setitem(sys.modules, "games.bots.master", None)
    monkeypatch.setattr(workers, "announce", announced.extend)
    monkeypatch.setattr(workers, "is_announced", announced.__contains__)
    bots.prepare_search(lambda: None)
    for path, field, body in [
        ("/games", "bots", {"bots": ["easy", "master"]}),
        ("/tournaments", "bot", {"name": "Giải Tết", "terms": {}, "rounds": 2, "bot": "master"}),
    ]:
        answer = lan.call("POST", path, body)
        assert refused(answer) == (400, "invalid")
        assert "cannot run" in answer.json()["errors"][field][0]
    assert lan.post("/games", players=2, bots=["expert"])["status"] == "active"
