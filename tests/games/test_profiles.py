from importlib import import_module

from django.apps import apps

from accounts.models import Player
from accounts.ratings import audit
from accounts.ratings.models import RatingStep
from games.models import Seat
from tests.harness.clients import play_together
from tests.helpers import bad_fields


def changes(game):
    return [seat["rating_change"] for seat in game["seats"]]


def test_a_ratings_history_gives_only_the_day_of_a_hidden_game(table, lan, minh, outsider, time):
    club = lan.post("/clubs", name="Nhà")
    minh.post(f"/clubs/{club['id']}/join", invite_code=club["invite_code"])
    games = [
        lan.move(table([lan, minh], "3S | 4S", **terms))
        for terms in ({}, {"private": True}, {"club": club["id"]})
    ]
    assert changes(games[0]) == changes(outsider.look(games[0])) == [138, -73]

    own, seen = (viewer.all("/players/lan/ratings?limit=2")[::-1] for viewer in (lan, outsider))
    assert [(step["game"], step["change"]) for step in own] == [
        (game["id"], changes(game)[0]) for game in games
    ]
    assert own[-1]["rating"] == lan.get("/me")["rating"] == 1000 + sum(s["change"] for s in own)
    assert seen == [own[0], *(step | {"game": None, "at": None} for step in own[1:])]
    assert seen[1]["day"] == f"{time.now:%Y-%m-%d}"

    outsider.post(f"/clubs/{club['id']}/join", invite_code=club["invite_code"])
    assert outsider.get("/players/lan/ratings")["results"][0] == own[-1]
    assert outsider.get("/players/lan/versus/minh")["games"] == 2
    assert list(audit.faults()) == []
    Player.objects.filter(id=lan.id).update(rating=2000)
    assert len(list(audit.faults())) == 1


def test_a_seat_that_was_not_rated_has_no_change(table, lan, minh):
    game = table([lan, minh], "3S 5S | 4S 6S")
    assert changes(game) == [None, None]
    assert changes(minh.move(game, action="resign")) == [None, -73]


def test_a_head_to_head_counts_what_passed_between_the_two(table, lan, minh, hoa, anonymous):
    ranked = {"options": {"scoring": "ranked"}}
    game = table([lan, hoa, minh], "3S | 4S | 5S 6S", **ranked)
    lan.move(game)
    paid = hoa.move(game)["result"]["payments"]
    assert [(each["from"], each["to"]) for each in paid] == [(2, 0)]
    lost = minh.move(table([minh, lan], "3S | 4S", private=True))["result"]["payments"][0]["stakes"]
    table([lan, minh], "3S 5S | 4S 6S")
    won = paid[0]["stakes"]

    def versus(viewer, first, second):
        return list(viewer.get(f"/players/{first}/versus/{second}").values())

    assert versus(anonymous, "lan", "minh") == [1, 1, 0, won]
    assert versus(hoa, "minh", "lan") == [1, 0, 1, -won]
    assert versus(lan, "lan", "minh") == [2, 1, 1, won - lost]
    assert versus(lan, "lan", "hoa") == [1, 1, 0, 0]
    assert bad_fields(lan.call("GET", "/players/lan/versus/LAN")) == ["other"]


def test_an_upgrade_works_out_earlier_changes_or_else_gives_none(
    table, lan, minh, hoa, sign_up, time, monkeypatch
):
    def history():
        steps = RatingStep.objects.values_list("player", "number", "game", "rating", "change")
        return set(steps), dict(Seat.objects.values_list("id", "rating_change"))

    time.jump(seconds=1)
    minh.move(table([lan, minh], "3S 5S | 4S 6S"), action="resign")
    for players in ([lan, minh, hoa], [hoa, lan, minh], [minh, hoa, lan]):
        time.jump(seconds=1)
        play_together(players, table(players, "3S | 4S | 5S"))
    # Lan and Minh pass their daily limit, and are then rated only against Hoa.
    for players in [[lan, minh], [minh, lan]] * 3 + [[lan, hoa, minh]]:
        time.jump(seconds=1)
        play_together(players, table(players, " | ".join(["3S", "4S", "5S"][: len(players)])))
    before = history()
    edited, winner = sign_up("edited"), sign_up("winner")
    game = winner.move(table([winner, edited], "3S | 4S"))
    Player.objects.filter(id=edited.id).update(mu=20)

    RatingStep.objects.all().delete()
    Seat.objects.update(rating_change=None)
    migration = import_module("games.migrations.0016_replay_ratings")
    monkeypatch.setattr(migration, "BATCH", 2)
    migration.replay(apps, None)

    steps, seats = history()
    assert len(steps - before[0]) == 1
    assert before[0] <= steps
    assert before[1].items() <= seats.items()
    assert changes(winner.look(game)) == [138, None]
