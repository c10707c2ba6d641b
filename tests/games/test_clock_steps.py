"""A wrong clock on the machine costs nobody a turn, and stops or destroys nothing for good."""

from datetime import datetime, timedelta
from uuid import uuid4

import pytest

from accounts.models import IdempotencyKey
from accounts.notices.models import Notice
from games.holidays.models import Holiday
from games.models import Outage, Pulse
from games.services import outages
from games.services.pruning import tidy
from tests.helpers import at

HANDS = "3S 5S 7S 9S | 4S 6S 8S 10S"
WEB = uuid4()
STEPS = [timedelta(hours=7), timedelta(days=400), timedelta(hours=-7), timedelta(days=-400)]


@pytest.fixture
def run(time):
    """The whole service runs for that many seconds."""

    def run(seconds):
        for _ in range(seconds):
            time.jump(seconds=1)
            outages.pulse(process=WEB, behind=False)
            time.worker.sweep()
        tidy()

    run(1)
    return run


def timeouts(client, game):
    return [move["seat"] for move in client.all(at(game, "/moves")) if move["by"] == "timeout"]


@pytest.mark.parametrize("step", STEPS, ids=str)
@pytest.mark.parametrize("put_right", [True, False])
def test_a_turn_keeps_its_time_and_then_runs_out(table, lan, minh, time, run, step, put_right):
    game = table([lan, minh], HANDS, clock={"turn_seconds": 20})
    run(2)
    time.now += step
    run(8)
    time.now -= step * put_right
    run(9)
    assert timeouts(lan, game) == []
    run(18)
    assert timeouts(lan, game) == [0]


def test_a_turn_that_began_by_the_wrong_clock_begins_again(table, lan, minh, time, run):
    game = table([lan, minh], HANDS, clock={"turn_seconds": 10})
    time.jump(hours=7)
    run(4)
    lan.move(game, action="play", cards=["3S"])
    time.jump(hours=-7)
    run(3 + 10)
    assert datetime.fromisoformat(lan.look(game)["deadline"]) - time.now < timedelta(seconds=5)
    assert timeouts(lan, game) == []
    run(1)
    assert timeouts(lan, game) == [1]


def test_a_holiday_that_began_by_the_wrong_clock_stops_the_turn(table, lan, minh, time, run):
    game = table([lan, minh], HANDS, clock={"turn_seconds": 3600})
    time.jump(hours=7)
    run(1)
    lan.ok("PUT", "/me/holiday", {"until": (time.now + timedelta(days=2)).isoformat()})
    time.jump(hours=-7)
    run(5)
    Pulse.objects.all().delete()
    time.goes_by(hours=2)
    assert timeouts(lan, game) == []


@pytest.mark.parametrize("comes_back", [True, False])
def test_a_wrong_clock_ends_a_holiday_only_if_its_player_did(lan, time, run, comes_back):
    until = time.now + timedelta(hours=9 if comes_back else 3)
    planned = lan.ok("PUT", "/me/holiday", {"until": until.isoformat()})["holiday"]["until"]
    time.jump(hours=7)
    run(1)
    if comes_back:
        lan.ok("DELETE", "/me/holiday")
    time.jump(hours=-7)
    assert lan.get("/me")["holiday"]["until"] == (None if comes_back else planned)
    run(2)
    assert lan.get("/me")["holiday"]["until"] == (None if comes_back else planned)
    assert (Holiday.objects.get().ends_at <= time.now) == comes_back


def test_an_outage_that_ends_in_the_future_is_cut_short(table, lan, minh, time, run):
    game = table([lan, minh], HANDS, clock={"turn_seconds": 5})
    Outage.objects.create(began_at=time.now, ended_at=time.now + timedelta(hours=7))
    run(9)
    assert timeouts(lan, game) == [0]


def test_work_that_was_leased_by_the_wrong_clock_is_taken_up(lan, time, run, worker):
    time.jump(hours=7)
    run(1)
    game = lan.post("/games", players=2, bots=["easy"])
    if game["turn"] == 0:
        game = lan.move(game, action="play", cards=game["you"]["legal_plays"][0])
    worker.queue.clear()
    Notice.objects.create(player_id=lan.id, type="game_started", by_email=False, due_at=time.now)
    time.jump(hours=-7)
    run(1)
    assert lan.look(game)["move_count"] > game["move_count"]
    assert not Notice.objects.filter(due_at__isnull=False).exists()


def test_nothing_is_pruned_or_expired_by_a_clock_that_leaps(lan, time, run):
    game = lan.call("POST", "/games", {"players": 2}, "a key").json()
    time.jump(days=400)
    run(8)
    time.jump(days=-400)
    run(8)
    assert (lan.look(game)["status"], IdempotencyKey.objects.count()) == ("open", 1)


def test_a_leap_that_is_not_put_right_is_believed_in_the_end(lan, time, run):
    game = lan.call("POST", "/games", {"players": 2}, "a key").json()
    time.jump(days=400)
    run(1)
    Pulse.objects.all().delete()
    time.goes_by(minutes=11)
    tidy()
    assert (lan.look(game)["status"], IdempotencyKey.objects.count()) == ("cancelled", 1)
    time.goes_by(days=7)
    tidy()
    assert IdempotencyKey.objects.count() == 0
