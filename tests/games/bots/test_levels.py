"""`decide` always answers with a legal move, and loads no more than it needs."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from games.bots import easy, levels, medium
from games.engine.state import Move
from games.engine.view import seat_view
from tests.games.bots.games import turn_after, turns

# easy leads the 3 here, and so loses to the ace.
VIEW, HISTORY = turn_after("3S 2H | AS")


def fail(view, history):
    raise ValueError("3S 2H")


@pytest.fixture
def cold(monkeypatch):
    monkeypatch.setattr(levels, "_search_is_missing", threading.Event())


@pytest.mark.parametrize(
    ("bot", "logged"),
    [
        (fail, "failed with ValueError"),
        (lambda view, history: Move(0, "pass"), "illegal move"),
        (lambda view, history: Move(0, "play", (44,)), "illegal move"),
        (lambda view, history: Move(1, "play", (51,)), "illegal move"),
        (lambda view, history: None, "illegal move"),
    ],
)
def test_easy_moves_for_a_bot_that_fails(monkeypatch, caplog, bot, logged):
    monkeypatch.setattr(medium, "choose", bot)
    assert levels.decide("medium", VIEW, HISTORY) == easy.choose(VIEW, HISTORY)
    assert logged in caplog.text


def test_the_log_leaves_out_an_errors_message(monkeypatch, caplog):
    secret = "2H"
    monkeypatch.setattr(medium, "choose", lambda view, history: {}[secret])
    levels.decide("medium", VIEW, HISTORY)
    assert "KeyError" in caplog.text
    assert secret not in caplog.text


def test_easy_moves_for_a_bot_that_hangs(monkeypatch, caplog):
    released = threading.Event()
    monkeypatch.setattr(medium, "choose", lambda view, history: released.wait())
    monkeypatch.setattr(levels, "SECONDS_TO_THINK", 0.05)
    assert levels.decide("medium", VIEW, HISTORY) == easy.choose(VIEW, HISTORY)
    assert "ran out of time" in caplog.text
    released.set()


def test_nobody_moves_for_a_master_that_cannot_be_compiled(monkeypatch, caplog, cold):
    monkeypatch.setitem(sys.modules, "games.bots.master", None)
    assert not levels.warm_up()
    assert "could not be compiled" in caplog.text
    with pytest.raises(levels.NotReady):
        levels.decide("master", VIEW, HISTORY)


def test_a_cached_search_is_loaded_by_the_first_move_that_needs_it(monkeypatch, cold):
    asked = []
    monkeypatch.setattr(levels, "ready_bot", lambda level: asked.append(level) or easy.choose)
    assert levels.warm_up(lambda: True)
    assert not asked
    levels.decide("master", VIEW, HISTORY)
    assert set(asked) == {"master"}


def test_masters_in_several_threads_choose_as_one_alone_does(monkeypatch):
    monkeypatch.setattr(levels, "SECONDS_TO_THINK", 60)
    levels.warm_up()
    seen = [(seat_view(s, s.turn), history) for s, history in islice(turns(3, 5), 30)]
    alone = [levels.ready_bot("master")(*turn) for turn in seen]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda turn: levels.decide("master", *turn), seen)) == alone


def test_a_hint_and_the_middle_levels_load_neither_numba_nor_django():
    program = """
import sys
from games.bots import levels
print("numpy" in sys.modules)
from tests.games.bots.games import turn_after
levels.SECONDS_TO_THINK = 60
turn = turn_after("3S 2H | AS")
print({levels.advise(*turn).cards, *(levels.decide(n, *turn).cards for n in ("medium", "expert"))})
print({"numba", "django"} & sys.modules.keys())
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["False", "{(51,)}", "set()"], done.stderr
