from datetime import datetime, timedelta

import pytest

from accounts.models import Player
from accounts.notices.models import Notice
from games.models import Outage
from games.services import deadlines
from games.services.sweep import sweep
from tests.helpers import at, together

DAY = 86400
HANDS = "3S 5S 7S 9S JS KS | 4S 6S 8S 10S QS AS"


@pytest.fixture
def left(time, lan):
    def seconds_left(game):
        return (datetime.fromisoformat(lan.look(game)["deadline"]) - time.now).total_seconds()

    time.worker.sweep()
    return seconds_left


def timeouts(player, game):
    moves = player.all(at(game, "/moves"))
    return [(m["seat"], m["action"], m["cards"]) for m in moves if m["by"] == "timeout"]


def test_a_month_long_game(table, time, left, lan, minh, mailoutbox):
    Player.objects.filter(id=minh.id).update(email="minh@example.org", email_confirmed=True)
    clock = {"turn_seconds": 3 * DAY, "reserve_seconds": 10 * DAY, "missed_turns": 2}
    game, began = table([lan, minh], HANDS, clock=clock, stake=10), time.now
    # Kept here, as notices are pruned after a week.
    reminders = set()

    def days_go_by(days):
        time.goes_by(days=days)
        reminders.update(Notice.objects.filter(type="deadline_near").values_list("id"))
        return len(reminders)

    days_go_by(2)
    lan.move(game)
    assert left(game) == 13 * DAY
    # One reminder at 80% of the turn, and one at 80% of the reserve.
    assert [days_go_by(days) for days in (2.3, 0.1, 8.5, 0.1)] == [0, 1, 1, 2]
    # Back from the holiday, which the reserve pays for.
    assert [seat["reserve_seconds"] for seat in minh.move(game)["seats"]] == [10 * DAY, 2 * DAY]

    days_go_by(8)
    # The second reminder's mail was still being gathered when the move was made.
    assert sum("running out" in mail.subject for mail in mailoutbox) == 1
    lan.move(game)
    days_go_by(4.9)
    assert timeouts(lan, game) == []
    days_go_by(0.1)
    assert timeouts(lan, game) == [(1, "pass", [])]

    days_go_by(1)
    lan.move(game)
    assert left(game) == 3 * DAY
    days_go_by(3)
    assert timeouts(lan, game)[1:] == [(1, "resign", [])]
    assert (lan.get("/me")["balance"], time.now - began) == (1010, timedelta(days=30))


def test_a_leader_out_of_time_plays_its_lowest_legal_single(table, time, lan, minh):
    game = table([lan, minh], "3S 3C 5S | 4S")
    time.goes_by(seconds=60)
    assert timeouts(lan, game) == [(0, "play", ["3S"])]


def test_only_timeouts_in_a_row_resign(table, time, lan, minh):
    game = table([lan, minh], HANDS, clock={"missed_turns": 2})
    time.goes_by(seconds=60)
    for player in (minh, lan, minh):
        player.move(game)
    time.goes_by(seconds=60)
    assert [action for _, action, _ in timeouts(lan, game)] == ["play", "pass"]


def test_a_late_move_is_accepted_and_the_late_timeout_does_nothing(table, time, worker, lan, minh):
    game = table([lan, minh], HANDS)
    time.jump(seconds=61)
    sweep()
    lan.move(game)
    worker.run()
    assert (lan.look(game)["move_count"], timeouts(lan, game)) == (1, [])


def test_a_peek_or_a_bystander_s_resignation_does_not_restart_the_clock(
    table, time, left, lan, minh, hoa
):
    game = table([lan, minh, hoa], f"{HANDS} | 3C", ruleset="street")
    time.goes_by(seconds=10)
    lan.move(game, action="peek", target=1)
    hoa.move(game, action="resign")
    assert left(game) == 50


def test_an_outage_costs_nobody_a_turn_with_two_sweeps_running(
    table, time, left, worker, lan, minh
):
    game = table([lan, minh], HANDS)
    time.goes_by(seconds=20)
    time.jump(hours=5)

    together(sweep, sweep)
    together(*[lambda: deadlines.attend(game_id=game["id"])] * 2)
    worker.run()

    assert (Outage.objects.count(), timeouts(lan, game), left(game)) == (1, [], 40)
    assert lan.look(game)["version"] == game["version"] + 1
    time.goes_by(seconds=39)
    assert timeouts(lan, game) == []
    time.goes_by(seconds=1)
    assert (len(timeouts(lan, game)), left(game)) == (1, 60)


def test_a_worker_that_is_back_before_the_sweep_times_nobody_out(table, time, left, lan, minh):
    game = table([lan, minh], HANDS)
    time.jump(hours=5)
    deadlines.attend(game_id=game["id"])
    time.worker.sweep()
    assert (timeouts(lan, game), left(game)) == ([], 60)


def test_a_turn_gets_back_only_its_own_part_of_a_gap(table, time, left, lan, minh):
    game = table([lan, minh], HANDS, clock={"reserve_seconds": 100})
    time.jump(hours=1)
    assert lan.move(game)["seats"][0]["reserve_seconds"] == 100
    time.jump(hours=1)
    time.worker.sweep()
    assert left(game) == 160


def test_fifteen_seconds_are_no_outage(table, time, left, lan, minh):
    game = table([lan, minh], HANDS)
    time.jump(seconds=15)
    time.worker.sweep()
    assert left(game) == 45
