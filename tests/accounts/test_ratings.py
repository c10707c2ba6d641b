from tests.helpers import together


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
