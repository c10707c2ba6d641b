import random
from datetime import datetime, timedelta
from functools import partial

import pytest

from accounts.models import Player
from accounts.notices.models import Notice
from games.holidays.models import Holiday
from games.models import Game, Heartbeat, Outage
from games.services import deadlines, notices
from games.services.pauses import paused_between, run_for
from games.services.pruning import prune
from tests.games.test_clocks import DAY, HANDS, timeouts
from tests.helpers import at, bad_fields, refused, together
from tienlen_service.plumbing.clock import rfc3339

HOUR = 3600


@pytest.fixture
def slow(table, time, lan, minh):
    """Deals a game of one day a turn, which waits for Lan."""
    time.worker.sweep()
    return lambda **clock: table([lan, minh], HANDS, clock={"turn_seconds": DAY} | clock)


@pytest.fixture
def away(time):
    def put(player, **delta):
        return player.call("PUT", "/me/holiday", {"until": rfc3339(time.now + timedelta(**delta))})

    return put


@pytest.fixture
def hours_left(time, minh):
    return lambda game: (
        (datetime.fromisoformat(minh.look(game)["deadline"]) - time.now).total_seconds() / HOUR
    )


@pytest.fixture
def told(monkeypatch):
    """The types of the notices that games send, whether or not anyone has a channel for them."""
    types, tell = [], notices.tell

    def noting(sitting, type, *args, **more):
        types.append(type)
        tell(sitting, type, *args, **more)

    monkeypatch.setattr(notices, "tell", noting)
    return types


def test_the_term_is_for_slow_tables_only_and_their_default(lan, minh):
    def term(seconds, path="/games", **terms):
        return lan.call("POST", path, {"clock": {"turn_seconds": seconds}, **terms})

    answers = [term(3599), term(3600), term(3600, holidays=False), term(3600, "/games/quick")]
    assert [answer.json()["holidays"] for answer in answers] == [False, True, False, True]
    assert bad_fields(term(3599, holidays=True)) == ["holidays"]


def test_a_holiday_in_mid_turn_stops_the_clock_and_shows(slow, time, away, hours_left, lan, minh):
    game = slow()
    assert lan.get("/me")["holiday"] == {"until": None, "days_left": 30}
    time.goes_by(hours=10)
    holiday = away(lan, days=3).json()["holiday"]
    seen = minh.look(game)
    assert holiday == {"until": rfc3339(time.now + timedelta(days=3)), "days_left": 27}
    assert [seat["away_until"] for seat in seen["seats"]] == [holiday["until"], None]
    assert minh.all(at(game, "/holidays"))[0] == {"seat": 0, "holiday": holiday}
    assert (seen["version"], hours_left(game)) == (game["version"] + 1, 72 + 14)

    time.goes_by(days=3)
    back = minh.look(game)
    assert (back["version"], back["seats"][0]["away_until"]) == (seen["version"] + 1, None)
    time.goes_by(hours=13.9)
    assert timeouts(lan, game) == []
    time.goes_by(hours=0.1)
    assert len(timeouts(lan, game)) == 1


def test_each_game_counts_only_the_holidays_of_its_own_turn(slow, time, away, hours_left, lan):
    older = slow()
    away(lan, hours=5)
    time.goes_by(hours=8)
    newer = slow()
    time.goes_by(hours=1)
    away(lan, hours=48)
    assert (hours_left(older), hours_left(newer)) == (48 + 20, 48 + 23)


def test_an_early_return_gives_days_back_and_starts_the_clock(slow, time, away, hours_left, lan):
    game = slow()
    time.goes_by(hours=4)
    away(lan, days=5)
    time.goes_by(days=1)
    assert (away(lan, days=9).json()["holiday"]["days_left"], hours_left(game)) == (20, 9 * 24 + 20)
    time.goes_by(days=1)
    for _ in range(2):
        assert lan.ok("DELETE", "/me/holiday")["holiday"] == {"until": None, "days_left": 28}
    time.goes_by(hours=1)
    away(lan, hours=6)
    assert hours_left(game) == 6 + 19
    time.goes_by(hours=25)
    assert len(timeouts(lan, game)) == 1


def test_one_who_is_away_may_move_and_only_their_clock_stands(slow, away, hours_left, lan, minh):
    away(lan, days=2)
    game = slow()
    assert hours_left(game) == 48 + 24
    lan.move(game)
    assert hours_left(game) == 24
    minh.move(game)
    assert hours_left(game) == 48 + 24


def test_a_game_without_the_term_goes_on(table, time, away, lan, minh):
    game = table([lan, minh], HANDS, clock={"turn_seconds": DAY}, holidays=False)
    away(lan, days=5)
    assert minh.look(game) == game
    assert minh.all(at(game, "/holidays")) == []
    time.goes_by(days=1)
    assert len(timeouts(lan, game)) == 1


def test_only_the_table_sees_a_player_s_allowance(slow, outsider):
    assert refused(outsider.call("GET", at(slow(), "/holidays"))) == (403, "not_seated")


def test_the_reserve_pays_for_no_holiday(slow, time, away, hours_left, lan):
    game = slow(reserve_seconds=DAY)
    time.goes_by(hours=30)
    away(lan, days=4)
    assert hours_left(game) == 96 + 18
    time.goes_by(days=2)
    assert lan.move(game)["seats"][0]["reserve_seconds"] == 18 * HOUR


def test_an_outage_that_overlaps_a_holiday_counts_once(slow, time, away, hours_left, lan):
    game = slow()
    time.goes_by(hours=4)
    away(lan, hours=10)
    time.goes_by(hours=7)
    time.jump(hours=30)
    time.worker.sweep()
    assert hours_left(game) == 20


def test_reminders_wait_and_the_return_is_told(slow, time, away, told, lan):
    slow()
    time.goes_by(hours=19)
    away(lan, days=3)
    told.clear()
    time.goes_by(days=2)
    assert told == []
    time.goes_by(days=1)
    time.goes_by(minutes=11)
    assert told == [Notice.Type.YOUR_TURN]
    time.goes_by(minutes=1)
    assert told == [Notice.Type.YOUR_TURN, Notice.Type.DEADLINE_NEAR]


def test_a_reminder_that_was_due_but_not_sent_waits_too(slow, time, away, told, lan):
    slow()
    time.jump(hours=20)
    Heartbeat.objects.update(at=time.now)
    away(lan, days=3)
    time.goes_by(days=2)
    assert Notice.Type.DEADLINE_NEAR not in told
    time.goes_by(days=1)
    assert told.count(Notice.Type.DEADLINE_NEAR) == 1


@pytest.mark.parametrize(("late_by", "missed"), [(-1, 0), (1, 1)])
def test_a_holiday_that_races_a_timeout_saves_only_a_turn_with_time_left(
    late_by, missed, slow, time, away, lan
):
    games = [slow() for _ in range(3)]
    time.jump(seconds=DAY + late_by)
    Heartbeat.objects.update(at=time.now)
    attending = [partial(deadlines.attend, game_id=game["id"]) for game in games]
    answer, *_ = together(partial(away, lan, days=3), *attending)
    time.goes_by(seconds=10)
    assert answer.status_code == 200
    assert [len(timeouts(lan, game)) for game in games] == [missed] * 3


def test_a_turn_or_a_deal_that_races_a_holiday_allows_for_it(
    slow, time, away, hours_left, lan, minh
):
    for _ in range(5):
        game = slow()
        lan.move(game)
        opened = minh.post("/games", players=2, clock={"turn_seconds": DAY})
        racing = partial(minh.move, game), partial(lan.post, at(opened, "/join"))
        together(partial(away, lan, days=2), *racing)
        assert [hours_left(game), hours_left(opened)] == [48 + 24, 24]
        minh.move(opened)
        assert hours_left(opened) == 48 + 24
        lan.ok("DELETE", "/me/holiday")


def test_the_allowance_is_30_days_in_any_365(time, away, lan):
    assert bad_fields(away(lan, days=30, seconds=1)) == bad_fields(away(lan)) == ["until"]
    away(lan, days=20)
    time.goes_by(days=100)
    refusal = away(lan, days=11).json()["errors"]["until"][0]
    assert rfc3339(time.now + timedelta(days=10)) in refusal
    assert away(lan, days=10).json()["holiday"]["days_left"] == 0
    time.goes_by(days=264)
    assert bad_fields(away(lan, minutes=1)) == ["until"]
    # From now on, each day away is matched by one of last year's that drops out.
    time.goes_by(days=1)
    assert lan.get("/me")["holiday"]["days_left"] == 20
    time.goes_by(days=111)
    prune()
    assert (lan.get("/me")["holiday"]["days_left"], Holiday.objects.count()) == (30, 0)


def test_bad_dates_are_refused(lan):
    for body in ({}, {"until": None}, {"until": 5}, {"until": "soon"}, {"until": "9999-12-31"}):
        assert bad_fields(lan.call("PUT", "/me/holiday", body)) == ["until"]
    assert not Holiday.objects.exists()


def test_deleting_an_account_erases_its_holidays(new_client, away):
    guest = new_client().sign_up(guest=True)
    away(guest, days=1)
    guest.ok("DELETE", "/me", {})
    assert (Holiday.objects.count(), Player.objects.get().away_until) == (0, None)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_any_mix_of_holidays_and_short_outages_agrees_with_counting_the_hours(
    seed, slow, time, away, lan
):
    rng, game = random.Random(seed), slow(reserve_seconds=12 * HOUR)
    run = hours_away = 0
    while run < 36:
        assert Game.objects.get().waiting_for.username == "lan"
        if rng.random() < 0.2:
            hours_away = rng.randrange(5)
            away(lan, hours=hours_away) if hours_away else lan.ok("DELETE", "/me/holiday")
        down = rng.random() < 0.3
        for start, end in [(0, 40), (20, 60)] if down else []:
            minutes = [time.now + timedelta(minutes=n) for n in (start, end)]
            Outage.objects.create(began_at=minutes[0], ended_at=minutes[1])
        time.goes_by(hours=1)
        run += not (down or hours_away)
        hours_away = max(0, hours_away - 1)
    assert len(timeouts(lan, game)) == 1


def test_running_and_pausing_agree_with_counting_the_days():
    rng, start = random.Random(1), datetime.fromisoformat("2030-01-01T00:00Z")

    def day(n):
        return start + timedelta(days=n)

    for _ in range(300):
        spans = [sorted(rng.choices(range(-5, 25), k=2)) for _ in range(rng.randrange(6))]
        pauses = [(day(began), day(ended)) for began, ended in spans]
        running = [n for n in range(60) if not any(began <= n < ended for began, ended in spans)]
        n = rng.randrange(1, 20)
        assert run_for(timedelta(days=n), start, pauses) == day(running[n])
        paused = paused_between(start, day(n), pauses)
        assert paused.days == n - sum(each < n for each in running)
