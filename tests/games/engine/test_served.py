"""The customs and the referee through the API."""

from tests.games.engine.positions import cases
from tests.helpers import chips


def test_the_referee_judges_every_worked_custom(anonymous):
    for case in cases("customs"):
        name, expected = case.pop("name"), case.pop("expect")["result"]
        result = anonymous.call("POST", "/referee", case).json()["result"]
        for payment in expected["payments"] if expected else ():
            payment["amount"] = payment["stakes"]
        assert (result and {key: result[key] for key in expected}) == expected, name


def test_the_referee_stops_at_the_first_move_that_it_cannot_read(anonymous):
    moves = [{"seat": 0, "action": "pass"}] + [{"seat": 0}] * 999
    answer = anonymous.call("POST", "/referee", {"hands": ["3S", "4S"], "moves": moves})
    assert answer.json()["errors"] == {"moves": ["1: action: This field is required."]}


def test_a_seat_is_warned_and_then_covers_with_its_chips(table, lan, minh, hoa):
    game = table([lan, minh, hoa], "4S 4C KD | 9H | 3S 6C 7D", ruleset="southern_full", stake=2)
    hoa.move(game, action="play", cards="3S")
    assert lan.look(game)["you"]["would_cover"] == {"pass": True, "plays": [["4S"], ["4C"]]}
    lan.move(game, action="play", cards="4C")
    payments = minh.move(game, action="play", cards="9H")["result"]["payments"]
    assert [(p["from"], p["amount"], p.get("for")) for p in payments] == [(0, 4, None), (0, 4, 2)]
    assert [chips(player) for player in (lan, minh, hoa)] == [(992, 0), (1008, 0), (1000, 0)]


def test_a_game_without_covers_shows_no_warning(table, lan, minh):
    assert "would_cover" not in lan.look(table([lan, minh], "3S | 4S"))["you"]
