"""Drills and insights, from real reviews of positions whose blunders are plain."""

import importlib
import json
from datetime import datetime, timedelta
from types import SimpleNamespace
from uuid import UUID

import pytest
from django.apps import apps
from django.db import connection

from games.log import personal
from games.review import judging
from games.review.models import Drill, Performance, Review
from games.services.pruning import prune
from tests.harness.clients import PASSWORD
from tests.helpers import at, bad_fields, refused, together


@pytest.fixture
def blundered(table, lan, minh, worker, judged):
    """Lan plays her 5 into Minh's last card. Either of her twos would have won."""

    def play(review=True, **terms):
        game = table([lan, minh], "5S 2D 2H | 3S AS", **terms)
        minh.move(game, action="play", cards=["3S"])
        lan.move(game, action="play", cards=["5S"])
        game = minh.move(game, action="play", cards=["AS"])
        if review:
            minh.post(at(game, "/review"))
        worker.run()
        return game

    return play


def drills(client, query=""):
    return client.get(f"/me/drills{query}")["results"]


def answer(client, drill, cards, **more):
    return client.post(f"/me/drills/{drill['id']}/answer", action="play", cards=cards, **more)


def wait(marked, time):
    left = datetime.fromisoformat(marked["due_at"]) - time.now
    return timedelta(minutes=round(left / timedelta(minutes=1)))


def test_a_mistake_becomes_its_makers_drill_which_shows_only_what_they_saw(blundered, lan, minh):
    game = blundered()
    (drill,) = drills(lan)
    view = drill["view"]
    assert (drill["game"], drill["move"], len(drill["history"])) == (game["id"], 2, 1)
    assert (view["status"], view["turn"], view["move_count"]) == ("active", 0, 1)
    assert view["you"]["hand"] == ["5S", "2D", "2H"]
    assert view["table"]["cards"] == ["3S"]
    assert [(s["cards_left"], s["place"], s["series_stakes"]) for s in view["seats"]] == [
        (3, None, 0),
        (1, None, 0),
    ]
    assert [view[name] for name in ("result", "server_seed", "finished_at")] == [None] * 3
    assert '"AS"' not in json.dumps(drill)
    assert lan.look(game)["status"] == "finished"
    assert drills(minh) == []
    theirs = minh.call("POST", f"/me/drills/{drill['id']}/answer", {"action": "pass"})
    assert refused(theirs) == (404, "not_found")


def test_any_move_as_good_as_the_best_is_right_and_comes_back_later_each_time(blundered, lan, time):
    game = blundered()
    (drill,), (mistake, *_) = drills(lan), lan.get(at(game, "/review"))["moves"]
    right = [answer(lan, drill, cards) for cards in ("2h", "2♦", ["2H"])]
    assert {(marked["right"], marked["why"]) for marked in right} == {(True, None)}
    assert [wait(marked, time).days for marked in right] == [1, 3, 9]

    wrong = answer(lan, drill, ["5S"])
    assert (wrong["right"], wrong["why"]["code"]) == (False, "let_last_card_out")
    shared = ("verdict", "loss", "best", "why")
    assert [wrong[name] for name in shared] == [mistake[name] for name in shared]
    assert wait(wrong, time) == timedelta(minutes=10)
    assert drills(lan)[0]["due_at"] == wrong["due_at"]
    assert wait(answer(lan, drill, "2H"), time).days == 1


def test_practice_a_repeat_and_a_refused_move_leave_the_schedule_alone(blundered, lan, time):
    blundered()
    (drill,) = drills(lan)
    path = f"/me/drills/{drill['id']}/answer"
    assert answer(lan, drill, "2H", practice=True)["due_at"] == drill["due_at"]
    for move, code in [
        ({"action": "play", "cards": "2D 2H"}, "does_not_beat"),
        ({"action": "play", "cards": "AS"}, "cards_not_held"),
        ({"action": "play", "cards": "5S 2H"}, "not_a_combination"),
    ]:
        assert refused(lan.call("POST", path, move)) == (422, code)
    assert bad_fields(lan.call("POST", path, {"action": "resign"})) == ["action"]
    assert drills(lan)[0]["due_at"] == drill["due_at"]

    def send():
        move = {"action": "play", "cards": "2H"}
        return lan.call("POST", path, move, key="once").json()

    first, second = together(send, send)
    assert (first, wait(first, time).days) == (second, 1)


def test_the_first_due_comes_first_and_a_game_has_its_own(blundered, lan, time):
    first = blundered()
    time.jump(seconds=5)
    second = blundered()
    assert [drill["game"] for drill in drills(lan)] == [first["id"], second["id"]]
    answer(lan, drills(lan, f"?game={first['id']}")[0], "2H")
    assert [drill["game"] for drill in lan.all("/me/drills?limit=1")] == [second["id"], first["id"]]


def test_a_play_out_of_turn_may_be_answered_by_holding_back(
    table, lan, minh, outsider, worker, monkeypatch, judged
):
    game = table([lan, minh, outsider], "3S 4S 8D | 5S 6D | 9S 9H KD", ruleset="street")
    lan.move(game, action="play", cards=["3S"])
    outsider.move(game, action="play", cards=["9S"])
    lan.move(game, action="resign")
    minh.move(game, action="resign")
    hold_back = {"action": "pass", "cards": []}
    found = {"number": 2, "seat": 2, "best": hold_back, "loss": 0.5, "verdict": "mistake"}
    monkeypatch.setattr(judging, "findings_of", lambda *_: {"moves": [found], "seats": []})
    lan.post(at(game, "/review"))
    worker.run()
    (drill,) = drills(outsider)
    assert [move["cards"] for move in drill["history"]] == [["3S"]]
    assert [seat["state"] for seat in drill["view"]["seats"]] == ["playing"] * 3
    assert outsider.post(f"/me/drills/{drill['id']}/answer", **hold_back)["verdict"] == "best"
    assert answer(outsider, drill, "9S")["why"]["code"] == "broke_set"


def test_what_the_clock_played_is_no_drill(table, lan, minh, worker, time, judged):
    game = table([lan, minh], "5S 2D 2H | 3S AS")
    minh.move(game, action="play", cards=["3S"])
    time.goes_by(seconds=65)
    minh.move(game, action="play", cards=["AS"])
    lan.post(at(game, "/review"))
    worker.run()
    assert lan.get(at(game, "/review"))["moves"][0]["verdict"] == "blunder"
    assert drills(lan) == []


def test_a_review_from_before_drills_stays_open_and_yields_them_after_new_ones(
    blundered, lan, worker, time
):
    old, new = blundered(), blundered(review=False)
    # As other networks might have judged it. Judged again, it would not come out so.
    stored = Review.objects.get()
    earlier = {"best": {"action": "pass", "cards": []}, "loss": 0.123, "verdict": "mistake"}
    stored.findings["moves"][0] |= earlier
    stored.save()
    review = lan.get(at(old, "/review"))
    Drill.objects.all().delete()
    Performance.objects.all().delete()
    upgrade = importlib.import_module("games.review.migrations.0004_drill_earlier_reviews")
    upgrade.queue_again(apps, SimpleNamespace(connection=connection))
    time.jump(days=2)
    prune()
    assert lan.get(at(old, "/review")) == review

    lan.post(at(new, "/review"))
    worker.run()
    assert [drill["game"] for drill in drills(lan)] == [new["id"]]
    time.goes_by(seconds=1)
    assert [drill["game"] for drill in drills(lan)] == [new["id"], old["id"]]
    assert lan.get(at(old, "/review")) == review
    assert not Review.objects.exclude(due_at=None).exists()
    _, drill = drills(lan)
    assert earlier.items() <= answer(lan, drill, "5S").items()
    assert lan.post(f"/me/drills/{drill['id']}/answer", **earlier["best"])["verdict"] == "best"


def test_insights_give_luck_and_loss_by_month_and_the_commonest_mistakes(
    blundered, lan, minh, time
):
    assert lan.get("/me/insights") == {
        **dict.fromkeys(["games", "luck", "loss", "drills", "drills_due"], 0),
        **{name: [] for name in ("months", "recent", "mistakes", "rulesets")},
    }
    games = [blundered(), blundered(ruleset="street"), blundered(review=False)][:2]
    time.jump(days=32)
    games.append(blundered())
    answer(lan, drills(lan)[0], "2H")
    seats = [lan.get(at(game, "/review"))["seats"][0] for game in games]

    insights = lan.get("/me/insights")
    assert insights["luck"] == pytest.approx(sum(seat["deal"] for seat in seats) / 3, abs=0.001)
    assert insights["loss"] == pytest.approx(sum(seat["loss"] for seat in seats) / 3, abs=0.001)
    assert [month["games"] for month in insights["months"]] == [2, 1]
    last = {"month": f"{time.now:%Y-%m}", "luck": seats[2]["deal"], "loss": seats[2]["loss"]}
    assert insights["months"][1] == last | {"games": 1}
    assert insights["recent"][-1]["game"] == games[2]["id"]
    assert [(k["code"], k["count"]) for k in insights["mistakes"]] == [("let_last_card_out", 3)]
    assert [insights[name] for name in ("games", "drills", "drills_due")] == [3, 3, 2]
    assert insights["rulesets"] == ["classic", "street"]
    assert lan.get("/me/insights?ruleset=street")["games"] == 1
    assert minh.get("/me/insights")["luck"] == pytest.approx(-insights["luck"], abs=0.002)


def test_drills_are_exported_and_a_deleted_account_keeps_none_and_gets_none(
    blundered, lan, minh, worker
):
    blundered()
    later = blundered(review=False)
    exported = b"".join(dict(personal.files(UUID(lan.id)))["drills.json"])
    assert [drill["move"] for drill in json.loads(exported)] == [2]
    lan.ok("DELETE", "/me", {"password": PASSWORD})
    minh.post(at(later, "/review"))
    worker.run()
    assert not Drill.objects.exists()
    assert Performance.objects.count() == minh.get("/me/insights")["games"] == 2
