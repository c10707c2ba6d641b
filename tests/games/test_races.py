"""Real threads, each with its own connection and transaction."""

from functools import partial

import pytest

from accounts.ledger.models import Transfer
from games.models import Game
from games.services import audit
from tests.harness.clients import play_together, seat_players, simple_move
from tests.helpers import at, chips, together


@pytest.fixture(params=range(3), autouse=True)
def _three_times():
    """A race can go well by luck."""


def outcomes(answers):
    return sorted(answer.json().get("code", "ok") for answer in answers)


def posts(player, path, body=None, key=""):
    return partial(player.call, "POST", path, body, key)


def test_one_joiner_gets_the_last_seat(lan, sign_up):
    game = lan.post("/games", players=2, stake=10)
    joiners = [sign_up(f"joiner {n}") for n in range(5)]
    answers = together(*(posts(joiner, at(game, "/join")) for joiner in joiners))
    assert outcomes(answers) == ["not_open"] * 4 + ["ok"]
    assert sorted(map(chips, joiners)) == [(990, 10)] + [(1000, 0)] * 4


def test_of_two_moves_one_wins_and_the_other_is_told(table, lan, minh):
    game = table([lan, minh], "3S 3C 9S | 4S 4C")
    moves = [{"action": "play", "cards": c, "version": game["version"]} for c in ("3S", "3S 3C")]
    answers = together(*(posts(lan, at(game, "/moves"), move) for move in moves))
    assert (outcomes(answers), lan.look(game)["move_count"]) == (["ok", "stale_version"], 1)


def test_a_move_retried_while_it_runs_applies_once(table, lan, minh):
    game = table([lan, minh], "3S 9S | 4S 4C")
    answers = together(
        *[posts(lan, at(game, "/moves"), {"action": "play", "cards": "3S"}, "k")] * 4
    )
    assert [answer.status_code for answer in answers] == [201] * 4
    assert sum("Idempotent-Replayed" in answer.headers for answer in answers) == 3
    assert lan.look(game)["move_count"] == 1


def test_two_endings_pay_once(lan, minh):
    game = seat_players([lan, minh], stake=10)
    answers = together(*(posts(p, at(game, "/moves"), {"action": "resign"}) for p in (lan, minh)))
    assert outcomes(answers) == ["game_over", "ok"]
    assert sorted([chips(lan), chips(minh)]) == [(990, 0), (1010, 0)]
    assert Transfer.objects.filter(kind="payment").count() == 1


def test_one_balance_cannot_back_two_holds(lan, minh):
    terms = {"players": 2, "stake": 600}
    theirs = minh.post("/games", **terms)
    answers = together(posts(lan, at(theirs, "/join")), *[posts(lan, "/games", terms)] * 2)
    assert outcomes(answers) == ["insufficient_chips"] * 2 + ["ok"]
    assert chips(lan) == (400, 600)


def test_tables_opened_at_once_get_different_seeds(lan):
    promised = lan.get("/me")["next_commitment"]
    commitments = {answer.json()["commitment"] for answer in together(*[posts(lan, "/games")] * 4)}
    assert len(commitments) == 4
    assert promised in commitments


def test_quick_joiners_who_arrive_together_end_up_together(sign_up):
    together(*(posts(sign_up(f"joiner {n}"), "/games/quick") for n in range(8)))
    assert list(Game.objects.values_list("status", flat=True)) == ["active", "active"]


def test_rematches_asked_for_together_are_one_game(lan, minh, hoa):
    game = play_together([lan, minh, hoa], seat_players([lan, minh, hoa], stake=3))
    answers = together(*(posts(player, at(game, "/rematch")) for player in (lan, minh, hoa)))
    assert len({answer.json()["id"] for answer in answers}) == 1
    assert lan.look(answers[0].json())["status"] == "active"


def test_players_who_cross_tables_do_not_deadlock(lan, minh):
    games = [p.post("/games", players=2, stake=1) for p in (lan, minh, lan, minh)]
    joins = zip((minh, lan, minh, lan), games, strict=True)
    answers = together(
        *(posts(player, at(game, "/join"), key=game["id"]) for player, game in joins)
    )
    answers += together(*(posts(lan, at(game, "/moves"), {"action": "resign"}) for game in games))
    assert (outcomes(answers), chips(lan)) == (["ok"] * 8, (996, 0))


def test_a_jump_in_racing_a_normal_play_leaves_one_history(lan, minh, hoa):
    players = [lan, minh, hoa]
    game = play_together(players, seat_players(players, ruleset="street", stake=1), moves=1)
    # One low card is on the table, which both of the other seats can beat.
    racers = [player for seat, player in enumerate(players) if seat != game["table"]["seat"]]
    moves = [posts(p, at(game, "/moves"), simple_move(p.look(game))) for p in racers]

    told = outcomes(together(*moves))

    assert told in (["ok", "ok"], ["does_not_beat", "ok"])
    assert lan.look(game)["move_count"] == 1 + told.count("ok")
    play_together(players, game)
    assert list(audit.faults()) == []
