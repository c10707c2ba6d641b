from importlib import import_module

import pytest
from django.apps import apps

from accounts.models import Player
from tests.harness.clients import play_together, seat_players
from tests.helpers import at, together


def test_private_games_list_nobody_who_has_not_chosen_it(lan, minh, hoa, anonymous):
    def listed():
        return {player["username"] for player in anonymous.all("/leaderboard")}

    play_together(
        [lan, minh], seat_players([lan, minh], private=True, options={"instant_wins": []})
    )
    assert (listed(), lan.get("/me")["listed"]) == (set(), None)
    assert minh.ok("PATCH", "/me", {"listed": True})["listed"] is True
    assert listed() == {"minh"}

    hoa.ok("PATCH", "/me", {"listed": False})
    play_together([lan, hoa], seat_players([lan, hoa], options={"instant_wins": []}))
    minh.ok("PATCH", "/me", {"listed": None})
    assert listed() == {"lan"}

    Player.objects.update(played_in_public=False)
    import_module("accounts.migrations.0009_list_public_players").note_public_players(apps, None)
    assert listed() == {"lan"}


def test_full_accounts_are_rated_against_each_other(table, lan, minh, new_client, anonymous):
    guest = new_client().sign_up(guest=True)
    game = table([guest, lan, minh], "3S | 4S | 3C 3D")
    guest.move(game)
    lan.move(game)

    first, second = anonymous.all("/leaderboard?limit=1")
    assert (first["username"], first["places"], first["games"]) == ("lan", [0, 1, 0, 0], 1)
    assert first["rating"] > 1000 > second["rating"]
    unrated = anonymous.get(f"/players/{guest.username}")
    assert (unrated["games"], unrated["rated_games"], unrated["rating"]) == (1, 0, 1000)


def test_a_lone_account_and_an_instant_win_are_not_rated(table, lan, minh):
    lan.move(table([lan], "3S | 4S", bots=["easy"]))
    table([lan, minh], "2S 2C 2D 2H | 4S", ruleset="southern")
    profile = lan.get("/players/lan")
    assert (profile["games"], profile["rated_games"], profile["rating"]) == (2, 0, 1000)


def test_two_games_that_end_at_once_both_count(table, lan, minh, hoa, sign_up):
    twin, *beaten = map(sign_up, ["twin", "first", "second"])
    for loser in beaten:
        twin.move(table([twin, loser], "3S | 4S"))
    games = [table([lan, other], "3S | 4S", stake=10) for other in (minh, hoa)]

    together(*(lambda game=game: lan.move(game) for game in games))

    assert lan.get("/players/lan")["rated_games"] == 2
    assert lan.get("/me")["rating"] == twin.get("/me")["rating"]
    assert lan.get("/me")["balance"] == 1020


def standing(player):
    profile = player.get(f"/players/{player.username}")
    return profile["rating"], profile["rated_games"]


def win(table, winner, loser):
    return winner.move(table([winner, loser], "3S | 4S"))


def test_nobody_gains_from_a_seat_that_walks_away(table, lan, minh):
    game = table([lan, minh], "3S 5S | 4S 6S")
    assert game["rated"]
    minh.move(game, action="resign")
    assert standing(lan) == (1000, 0)
    assert standing(minh) == (927, 1)


def test_a_resignation_after_a_card_is_a_win_like_any_other(table, lan, minh):
    game = table([lan, minh], "3S 5S | 4S 6S")
    lan.move(game)
    lan.move(game, action="resign")
    assert [standing(minh), standing(lan)] == [(1138, 1), (927, 1)]


@pytest.mark.parametrize("ruleset", ["classic", "southern"])
def test_no_seat_gains_when_all_resign_in_turn(table, lan, minh, hoa, outsider, ruleset):
    """`southern` shows such seats as frozen."""
    players = [lan, minh, hoa, outsider]
    game = table(players, "3S 5S | 4S 6S | 7S 9S | 8S JS", ruleset=ruleset)
    for player in players[:3]:
        player.move(game, action="resign")
    ratings = [standing(player)[0] for player in players]
    assert ratings[0] < 1000 == max(ratings) == ratings[3]


def test_two_players_are_rated_against_each_other_ten_times_a_day(table, lan, minh, hoa, time):
    for _ in range(5):
        assert win(table, lan, minh)["rated"]
        assert win(table, minh, lan)["rated"]
    before = standing(lan), standing(minh)
    time.jump(hours=24, seconds=-1)
    game = table([lan, minh], "3S | 4S")
    assert not game["rated"]
    assert not lan.move(game)["rated"]
    assert (standing(lan), standing(minh)) == before

    assert win(table, lan, hoa)["rated"]
    time.jump(seconds=1)
    assert win(table, lan, minh)["rated"]


def test_provisional_players_come_last(table, lan, minh, hoa, sign_up, anonymous):
    for _ in range(10):
        win(table, minh, hoa)
    others = [sign_up(name) for name in ("an", "bình", "chi", "dung", "em")]
    for other in others * 2:
        assert lan.get("/me")["provisional"]
        win(table, other, lan)
    lan.move(table([lan], "3S | 4S", bots=["easy"]))

    first, *rest = anonymous.all("/leaderboard?limit=1")

    assert (first["username"], first["provisional"]) == ("lan", False)
    assert (first["places"], first["rated_places"]) == ([1, 10, 0, 0], [0, 10, 0, 0])
    assert [each["provisional"] for each in rest] == [True] * 7
    assert [each["rating"] for each in rest] == sorted((e["rating"] for e in rest), reverse=True)


def test_a_table_shows_whether_it_can_be_rated(lan, minh, new_client):
    game = lan.post("/games", players=2)
    assert game["rated"]
    assert not new_client().sign_up(guest=True).post(at(game, "/join"))["rated"]
    assert not lan.post("/games", players=2, bots=["easy"])["rated"]
    assert not lan.post(at(lan.post("/games"), "/leave"))["rated"]
