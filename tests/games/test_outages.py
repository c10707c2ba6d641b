"""Clocks stand still while no web process serves, or one is silent or behind."""

from datetime import datetime
from uuid import uuid4

import pytest

from games.models import Outage, Pulse
from games.services import deadlines, outages
from tests.helpers import at, refused

HANDS = "3S 5S 7S 9S | 4S 6S 8S 10S"
ONE, OTHER = uuid4(), uuid4()


@pytest.fixture
def game(table, time, lan, minh):
    time.worker.sweep()
    for process in (ONE, OTHER):
        outages.pulse(process=process, behind=False)
    return table([lan, minh], HANDS, clock={"turn_seconds": 5})


@pytest.fixture
def serve(time, lan, game):
    """Lets that many seconds go by, and gives the number of timeouts so far."""

    def serve(seconds, *processes, behind=False):
        for _ in range(seconds):
            time.jump(seconds=1)
            for process in processes:
                outages.pulse(process=process, behind=behind)
            time.goes_by()
        return len(lan.all(at(game, "/moves")))

    return serve


def test_the_clock_runs_while_every_web_process_serves(serve):
    assert (serve(4, ONE, OTHER), serve(1, ONE, OTHER)) == (0, 1)
    assert not Outage.objects.exists()


def test_with_only_the_web_down_a_turn_keeps_the_time_that_it_had(serve, time, lan, game):
    serve(2, ONE, OTHER)
    assert serve(34) == 0
    deadlines.attend(game_id=game["id"])

    restarted = uuid4()
    assert serve(1 + 3 + 2, restarted) == 0
    assert (datetime.fromisoformat(lan.look(game)["deadline"]) - time.now).total_seconds() == 1
    assert serve(1, restarted) == 1
    assert (Outage.objects.count(), Pulse.objects.get().process) == (1, restarted)


def test_one_silent_process_stops_the_clocks_until_its_clients_have_gone_elsewhere(serve):
    assert (serve(11 + 3 + 4, ONE), serve(1, ONE)) == (0, 1)


def test_a_process_that_stops_in_good_order_is_missed_only_if_it_is_the_last(serve):
    outages.leave(process=OTHER)
    assert serve(5, ONE) == 1
    outages.leave(process=ONE)
    assert serve(20) == 1


def test_a_service_that_is_behind_opens_no_table_and_times_nobody_out(serve, lan, hoa, anonymous):
    waiting = lan.post("/games", players=2)
    assert serve(30, ONE, OTHER, behind=True) == 0
    for path in ("/games", "/games/quick"):
        answer = hoa.call("POST", path)
        assert (*refused(answer), answer.headers["Retry-After"]) == (503, "unavailable", "5")
    assert hoa.get("/games?mine=true")["results"] == []
    assert hoa.post(at(waiting, "/join"))["status"] == "active"
    assert anonymous.http.get("http://localhost/readyz").json()["status"] == "busy"

    assert (serve(3 + 4, ONE, OTHER), serve(1, ONE, OTHER)) == (0, 1)
    assert anonymous.http.get("http://localhost/readyz").json()["status"] == "ok"
    assert hoa.post("/games")["status"] == "open"


def test_a_move_that_was_held_up_gets_its_time_back(serve):
    assert serve(4, ONE, OTHER) == 0
    outages.pulse(process=ONE, behind=False, held_up=3)
    assert (serve(3 + 3, ONE, OTHER), serve(1, ONE, OTHER)) == (0, 1)
