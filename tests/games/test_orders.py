import pytest

from tests.helpers import at, bad_fields, refused

NO_ORDERS = {"auto_pass": False, "trick": None, "pass_trick": False, "play": None}


@pytest.fixture
def game(table, lan, minh, hoa):
    return table([lan, minh, hoa], "3S 4S QS AS | 3C 6S JS | 5S 8S KS")


def order(player, game, **orders):
    return player.ok("PUT", at(game, "/orders"), orders)


def history(player, game):
    return [(m["seat"], " ".join(m["cards"]), m["by"]) for m in player.all(at(game, "/moves"))]


def test_orders_are_private_and_are_carried_out_in_a_chain(game, lan, minh, hoa):
    placed = order(minh, game, trick=1, play="6s", pass_trick=True)
    order(hoa, game, trick=1, play="8S")
    assert placed["you"]["orders"] == NO_ORDERS | {"trick": 1, "pass_trick": True, "play": ["6S"]}
    assert lan.look(game)["version"] == game["version"]

    assert lan.move(game)["turn"] == 0
    assert lan.move(game)["turn"] == 2

    assert [move[1:] for move in history(lan, game)] == [
        ("3S", "player"),
        ("6S", "order"),
        ("8S", "order"),
        ("QS", "player"),
        ("", "order"),
    ]


def test_a_play_that_is_not_legal_is_dropped(game, lan, minh, hoa):
    order(hoa, game, trick=1, play="5S")
    lan.move(game)
    minh.move(game, action="play", cards="JS")
    seen = hoa.look(game)
    assert (seen["turn"], seen["you"]["orders"]) == (2, NO_ORDERS)


def test_an_order_never_fires_in_a_later_trick(game, lan, minh, hoa):
    lan.move(game)
    minh.move(game, action="pass")
    order(minh, game, trick=1, play="6S", pass_trick=True)
    order(lan, game, trick=1, play="4S")
    hoa.move(game, action="pass")
    lan.move(game)

    seen = minh.look(game)
    assert (seen["trick"], seen["turn"], seen["you"]["orders"]) == (2, 1, NO_ORDERS)
    assert "order" not in [by for *_, by in history(lan, game)]
    stale = minh.call("PUT", at(game, "/orders"), {"trick": 1, "pass_trick": True})
    assert refused(stale) == (409, "stale_trick")


def test_auto_pass_waits_while_there_is_a_play_and_outlasts_the_trick(game, lan, minh, hoa):
    order(minh, game, auto_pass=True)
    assert lan.move(game)["turn"] == 1
    minh.move(game, action="pass")
    hoa.move(game, action="pass")
    assert lan.move(game, action="play", cards="AS")["turn"] == 2


def test_an_order_given_on_turn_acts_at_once_but_a_leader_never_passes(game, lan):
    assert order(lan, game, trick=1, pass_trick=True)["move_count"] == 0
    assert order(lan, game, trick=1, play="3S")["move_count"] == 1


def test_bad_orders(game, lan):
    def put(**orders):
        return lan.call("PUT", at(game, "/orders"), orders)

    assert bad_fields(put(pass_trick=True)) == bad_fields(put(play="3S")) == ["trick"]
    assert refused(put(trick=1, play="KS")) == (422, "cards_not_held")
    assert refused(put(trick=1, play="3S QS")) == (422, "not_a_combination")
