import pytest

from tests.helpers import at, chips, refused


@pytest.fixture
def finished(table, lan, minh):
    """Seat 1 has won."""
    return lan.move(table([lan, minh], "3S 5S | 4S 6S", stake=10, private=True), action="resign")


def test_the_winner_leads_anything_and_the_score_runs_on(finished, lan, minh):
    opened = minh.post(at(finished, "/rematch"), client_seed="again")
    assert (opened["status"], opened["creator"], opened["you"]["seat"]) == ("open", minh.id, 1)
    assert minh.post(at(finished, "/rematch"))["version"] == opened["version"]
    assert lan.look(finished)["rematch"] == opened["id"]

    game = lan.post(at(finished, "/rematch"))

    assert (game["id"], game["previous"], game["series"]) == (opened["id"], *[finished["id"]] * 2)
    assert (game["stake"], game["private"], game["turn"]) == (10, True, 1)
    assert minh.look(game)["you"]["legal_plays"] == [["4S"], ["6S"]]
    assert [seat["series_stakes"] for seat in game["seats"]] == [-1, 1]
    assert [seat["series_stakes"] for seat in lan.move(game, action="resign")["seats"]] == [-2, 2]
    assert lan.get(at(game, "/record"))["header"]["opener"] == 1


def test_the_lowest_card_opens_if_the_rules_say_so(table, lan):
    game = table([lan], "3S 5S | 4S", bots=["easy"], options={"first_lead": "lowest_card"})
    lan.move(game, action="resign")
    assert lan.post(at(game, "/rematch"))["you"]["legal_plays"] == [["3S"]]


def test_nobody_has_the_winner_s_lead_after_an_instant_win(table, lan):
    game = table([lan], "3S | 2S 2C 2D 2H", bots=["easy"], ruleset="southern")
    assert lan.get(at(lan.post(at(game, "/rematch")), "/record"))["header"]["opener"] is None


def test_declining_cancels_it_and_it_can_be_opened_anew(finished, lan, minh):
    first = minh.post(at(finished, "/rematch"))
    assert lan.post(at(first, "/leave"))["status"] == "cancelled"
    assert chips(minh) == (1010, 0)
    second = lan.post(at(finished, "/rematch"))
    assert minh.look(finished)["rematch"] == second["id"] != first["id"]


def test_only_the_players_of_a_finished_game_have_a_rematch(table, lan, minh, outsider):
    game = table([lan, minh], "3S | 4S")
    assert refused(lan.call("POST", at(game, "/rematch"))) == (409, "not_finished")
    lan.move(game)
    assert refused(outsider.call("POST", at(game, "/rematch"))) == (403, "not_seated")
