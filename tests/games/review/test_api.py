import subprocess
import sys
from datetime import timedelta

import pytest
from django.db import connection

from games.review import judging
from games.review.models import Review
from games.review.services import queue
from games.services.pruning import prune
from tests.harness.processes import eventually
from tests.helpers import at, refused, together

QUEUED = {"status": "queued", "moves": [], "seats": []}


@pytest.fixture
def finished(table, lan, minh, worker):
    """Lan leads one 3 where the pair would have won."""

    def play(**terms):
        game = table([lan, minh], "3S 3H | AS", **terms)
        lan.move(game, action="play", cards=["3S"])
        game = minh.move(game, action="play", cards=["AS"])
        worker.run()
        return game

    return play


def ask(client, game, query=""):
    return client.call("POST", at(game, f"/review{query}"))


def status(client, game):
    return client.get(at(game, "/review"))["status"]


def test_a_review_is_queued_and_then_tells_what_was_lost_and_what_was_dealt(finished, lan, worker):
    game = finished()
    assert refused(lan.call("GET", at(game, "/review"))) == (404, "not_found")
    asked = ask(lan, game)
    assert (asked.status_code, asked.json()) == (202, QUEUED)
    assert lan.get(at(game, "/review")) == QUEUED
    assert [name for name, _ in worker.queue] == ["reviews.make"]
    worker.run()

    review = lan.get(at(game, "/review"))
    first, second = review["moves"]
    assert first == {
        "number": 1,
        "seat": 0,
        "best": {"action": "play", "cards": ["3S", "3H"]},
        "loss": pytest.approx(1.9, abs=0.15),
        "verdict": "blunder",
        "why": {
            "code": "missed_going_out",
            "detail": "The whole hand could have gone out in one play.",
        },
    }
    assert (second["seat"], second["loss"], second["verdict"]) == (1, 0, "best")
    assert second["why"] is None
    assert [seat["loss"] for seat in review["seats"]] == [first["loss"], 0]
    assert [seat["deal"] for seat in review["seats"]] == pytest.approx([1, -1], abs=0.1)
    assert review["seats"][0]["expected"][1:] == pytest.approx([-1, -1], abs=0.1)
    again = ask(lan, game)
    assert (again.status_code, again.json(), review["status"]) == (200, review, "ready")


def test_it_is_for_those_who_may_read_the_record(finished, table, lan, minh, outsider, anonymous):
    public, private = finished(), finished(private=True)
    live = table([lan, minh], "3S 2H | AS")
    for method in ("GET", "POST"):
        assert refused(lan.call(method, at(live, "/review"))) == (409, "not_finished")
        assert refused(outsider.call(method, at(private, "/review"))) == (404, "not_found")
    assert not Review.objects.exists()
    assert ask(anonymous, public).status_code == 202
    assert ask(anonymous, private, f"?invite_code={private['invite_code']}").status_code == 202
    assert refused(outsider.call("GET", at(private, "/review"))) == (404, "not_found")


def test_a_game_is_judged_once_however_often_it_is_asked_for_and_delivered(
    finished, lan, minh, worker, time, judged
):
    game = finished()
    together(lambda: ask(lan, game), lambda: ask(minh, game))
    (task,) = worker.queue
    together(*[lambda: worker.run(task)] * 3)
    time.goes_by(hours=1)
    worker.run(task)
    assert (len(judged), status(lan, game)) == (1, "ready")


def test_a_lost_task_is_made_good_by_the_sweep(finished, lan, worker, time, judged):
    game = finished()
    ask(lan, game)
    worker.queue.clear()
    time.goes_by(seconds=10)
    assert status(lan, game) == "ready"


def test_one_that_fails_is_tried_three_times_and_may_be_asked_for_again_after_a_day(
    finished, lan, worker, time, monkeypatch, judged
):
    game, failures = finished(), 0
    with monkeypatch.context() as patch:
        patch.setattr(judging, "findings_of", lambda *_: 1 / 0)
        ask(lan, game)
        for _ in range(5):
            try:
                time.goes_by(minutes=6)
            except ZeroDivisionError:
                failures += 1
    assert (failures, status(lan, game)) == (3, "queued")
    time.jump(days=1)
    prune()
    ask(lan, game)
    worker.run()
    time.jump(days=2)
    prune()
    assert status(lan, game) == "ready"


def test_judging_is_stopped_at_its_time_limit(finished, lan, worker, monkeypatch):
    monkeypatch.setattr(judging, "TIME_LIMIT", timedelta(milliseconds=1))
    ask(lan, finished())
    with pytest.raises(subprocess.TimeoutExpired):
        worker.run()


def test_only_new_reviews_count_against_a_caller(finished, lan, minh, monkeypatch, settings):
    settings.TIENLEN_THROTTLE = True
    monkeypatch.setattr(queue, "NEW_REVIEWS", queue.NEW_REVIEWS._replace(limit=1))
    first, second = finished(), finished()
    assert [ask(lan, first).status_code for _ in range(2)] == [202, 202]
    assert refused(ask(lan, second)) == (429, "throttled")
    assert Review.objects.count() == 1
    assert ask(minh, second).status_code == 202


def test_the_queue_has_a_limit(finished, lan, worker, monkeypatch, judged):
    monkeypatch.setattr(queue, "MOST_WAITING", 1)
    first, second = finished(), finished()
    ask(lan, first)
    full = ask(lan, second)
    assert (*refused(full), full.headers["Retry-After"]) == (429, "throttled", "60")
    worker.run()
    assert ask(lan, second).status_code == 202


def test_guests_at_one_address_neither_fill_the_queue_nor_delay_others(
    finished, new_client, minh, worker, time, monkeypatch, settings, judged
):
    monkeypatch.setattr(queue, "MOST_FOR_AN_ACCOUNT", 2)
    monkeypatch.setattr(queue, "MOST_FOR_AN_ADDRESS", 3)
    games = [finished() for _ in range(4)]
    one, other = (new_client("192.0.2.1").sign_up(guest=True) for _ in range(2))
    settings.TIENLEN_THROTTLE = True
    assert [ask(one, game).status_code for game in games[:3]] == [202, 202, 429]
    assert [ask(other, game).status_code for game in games[2:]] == [202, 429]
    time.jump(seconds=1)
    assert ask(minh, games[3]).status_code == 202
    for _ in range(2):
        worker.run(worker.queue.popleft())
    assert [status(minh, game) for game in games] == ["ready", "queued", "queued", "ready"]
    assert not Review.objects.filter(due_at=None).exclude(asker="", address="").exists()


def test_restarts_delay_a_review_by_seconds(finished, lan, worker, time, monkeypatch, judged):
    game = finished()
    ask(lan, game)
    with monkeypatch.context() as patch:
        patch.setattr(judging, "findings_of", lambda *_: sys.exit())
        for _ in range(queue.MOST_ATTEMPTS + 1):
            with pytest.raises(SystemExit):
                time.goes_by(seconds=10)
    time.goes_by(seconds=10)
    assert status(lan, game) == "ready"


def test_a_slow_review_stays_with_its_worker(finished, lan, worker, time, monkeypatch):
    monkeypatch.setattr(queue, "RENEW_SECONDS", 0.01)
    begun = []

    def judge(dealt, moves, *_):
        begun.append(moves)
        if len(begun) == 1:
            time.jump(minutes=1)
            eventually(lambda: Review.objects.get().taken_until > time.now)
            queue.make_next()
            connection.close()
        return {"moves": [], "seats": []}, {}

    monkeypatch.setattr(judging, "judge_apart", judge)
    ask(lan, finished())
    worker.run()
    assert len(begun) == 1


def test_a_game_won_at_the_deal_is_all_luck(table, lan, minh, worker, judged):
    dragon = "3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS 2D | 3C 4C"
    game = table([lan, minh], dragon, ruleset="southern")
    ask(lan, game)
    worker.run()
    review = lan.get(at(game, "/review"))
    assert (review["status"], review["moves"]) == ("ready", [])
    assert review["seats"][0]["deal"] == -review["seats"][1]["deal"] > 0


def test_neither_the_routes_nor_a_worker_with_no_review_to_make_load_the_search():
    program = (
        "import sys, tienlen_service.celery, django; django.setup(); import games.review.urls; "
        "print({'numpy', 'numba'} & sys.modules.keys())"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "set()\n", done.stderr
