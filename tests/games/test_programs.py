import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.ratings import services as ratings
from accounts.ratings.models import LevelResult
from tests.games.tournaments.leagues import League
from tests.helpers import at, refused

FORBIDDEN = (403, "forbidden")


@pytest.fixture
def new_program(sign_up):
    def make(name):
        program = sign_up(name)
        assert program.post("/me/program")["program"] is True
        return program

    return make


@pytest.fixture
def robo(new_program):
    return new_program("robo")


def join(player, game, **body):
    return player.call("POST", at(game, "/join"), body)


def names(viewer, path):
    return [each["username"] for each in viewer.all(path)]


def test_only_a_full_account_that_nobody_has_met_becomes_a_program(lan, minh, robo, new_client):
    def become(player):
        return player.call("POST", "/me/program", {})

    game = lan.post("/games", invite=["minh", "robo"], players=3)
    assert [seat["player"] or seat["invited"] for seat in game["seats"]] == [
        {"id": lan.id, "username": "lan"},
        {"id": minh.id, "username": "minh"},
        {"id": robo.id, "username": "robo", "program": True},
    ]
    assert refused(become(new_client().sign_up(guest=True))) == FORBIDDEN
    assert refused(become(lan)) == refused(become(minh)) == (409, "has_played")
    minh.post(at(game, "/leave"))
    assert become(minh).is_success
    assert join(robo, game).is_success
    assert become(robo).is_success


def test_a_program_takes_no_seat_by_a_person_who_has_not_chosen_it(lan, minh, robo, new_program):
    hers = lan.post("/games")
    assert refused(join(robo, hers)) == FORBIDDEN
    minh.post(at(hers, "/join"))
    assert refused(lan.call("POST", at(hers, "/invite"), {"username": "robo"})) == FORBIDDEN

    second, private = new_program("second"), lan.post("/games", private=True)
    link = {"invite_code": private["invite_code"]}
    assert join(robo, private, **link).is_success
    assert join(minh, private, **link).is_success
    assert refused(join(second, private, **link)) == FORBIDDEN

    its = robo.post("/games", private=True)
    assert join(lan, its, invite_code=its["invite_code"]).is_success
    assert refused(join(second, its, invite_code=its["invite_code"])) == FORBIDDEN
    assert refused(robo.call("POST", at(its, "/invite"), {"username": "second"})) == FORBIDDEN


def test_quick_join_keeps_people_and_programs_apart(lan, minh, robo, new_program):
    players = [robo, lan, new_program("second"), minh]
    first, second, third, fourth = (player.post("/games/quick")["id"] for player in players)
    assert first == third != second == fourth


def test_a_program_enters_only_a_programs_tournament(lan, minh, robo, worker):
    hers = League(lan, worker, [lan, minh])
    path = f"/tournaments/{hers.id}"
    assert refused(robo.call("POST", f"{path}/join", {})) == FORBIDDEN
    offer = {"player": "minh", "substitute": "robo"}
    assert refused(lan.call("POST", f"{path}/substitutes", offer)) == FORBIDDEN

    its = League(robo, worker, [robo, lan])
    entrants = [row["player"] for row in lan.all(f"/tournaments/{its.id}/standings")]
    assert {each["username"]: "program" in each for each in entrants} == {
        "robo": True,
        "lan": False,
    }


def test_no_game_rates_a_person_against_a_program(table, lan, minh, robo, new_program):
    def changes(players, hands):
        game = table(players, hands, players=len(players), invite=[p.username for p in players[1:]])
        for player in players[:-1]:
            game = player.move(game)
        return [seat["rating_change"] for seat in game["seats"]]

    assert changes([lan, robo], "3S | 4S") == [None, None]
    everyone = [robo, lan, new_program("second"), minh]
    assert changes(everyone, "3S | 4S | 5S | 6S") == [138, 138, -73, -73]
    assert names(lan, "/leaderboard") == ["lan", "minh"]
    assert names(lan, "/leaderboard?programs=true") == ["robo", "second"]


def test_the_sweep_rates_the_houses_levels_so_that_no_game_waits(table, lan, robo, worker):
    lan.move(table([lan], "3S | 4S", bots=["medium"]))
    for _ in range(2):
        game = table([robo], "3S | 4S", bots=["easy"])
        assert game["rated"]
        with CaptureQueriesContext(connection) as queries:
            assert robo.move(game)["seats"][0]["rating_change"] > 0
        touched = [query["sql"] for query in queries if '"accounts_level"' in query["sql"]]
        assert [sql.split()[0] for sql in touched if "FOR " not in sql] == ["SELECT"]
    worker.sweep()
    worker.sweep()

    first, second = lan.all("/leaderboard?programs=true&limit=1")
    assert (first["username"], "bot" in first) == ("robo", False)
    assert (second["bot"], second["rated_places"]) == ("easy", [0, 2, 0, 0])
    assert second["rating"] < 927


def test_a_webhook_makes_a_program_online_and_present(lan, robo, new_program, time, anonymous):
    shy = new_program("shy")
    shy.ok("PATCH", "/me", {"listed": False})
    assert names(anonymous, "/programs") == ["robo"]
    robo.ok("DELETE", "/me/presence")
    assert names(anonymous, "/programs") == []

    game = robo.post("/games", players=2)
    for player in (robo, lan, shy):
        player.post("/me/webhooks", url="https://hook.invalid/")
    hers = lan.post("/games", players=2)
    time.jump(minutes=5)
    assert names(anonymous, "/programs") == ["robo"]
    assert [anonymous.look(each)["seats"][0]["present"] for each in (game, hers)] == [True, False]
    assert shy.post("/games/quick", players=2)["status"] == "active"


def test_no_accomplice_helps_a_program_up_against_the_house(
    table, lan, robo, new_program, monkeypatch
):
    def helped_by(other):
        game = table(
            [robo, other], "3S | 4S | 5S", players=3, bots=["easy"], invite=[other.username]
        )
        foreseen = game["rated"]
        robo.move(game)
        game = other.move(game)
        assert (game["status"], game["rated"]) == ("finished", foreseen)
        return game["seats"][0]["rating_change"], LevelResult.objects.count()

    monkeypatch.setattr(ratings, "MEETINGS_A_DAY", 1)
    puppet = new_program("puppet")
    assert helped_by(lan) == (None, 0)
    change, queued = helped_by(puppet)
    assert (change > 0, queued) == (True, 1)
    assert helped_by(puppet) == (None, 1)
