"""That a review means something."""

import random
from itertools import islice

import pytest

from games.bots import easy
from games.bots.judge import judge_game, judge_move
from games.engine.state import Move
from games.engine.view import seat_view
from tests.games.bots.games import game_after, redealt, turn_after, turns
from tests.games.engine.positions import move, position, random_move, refusal


def test_changing_cards_that_a_seat_could_not_see_changes_nothing_in_its_moves_review():
    """Through the whole review, which is given every hand."""
    moves = [move(text) for text in ("0 3S", "1 4S", "2 pass", "0 2H", "1 pass")]
    one, other = (
        judge_game(position(hands), moves).choices
        for hands in (
            "3S 5D 9S 9H 2H | 4S 6C 7D KS | 3D 8S QH",
            "3S 5D 9S 9H 2H | 4S AC AD AH | 5S 5C 2D",
        )
    )
    assert one[1] == other[1]
    assert one[4] == other[4]
    assert one[1].loss + one[4].loss > 0
    assert one[2] != other[2]


@pytest.mark.slow
def test_any_legal_move_is_judged_alike_on_any_hidden_cards_and_the_advice_is_legal():
    rng, judged = random.Random(1), []
    for state, history in islice(turns(11, 25), 0, None, 40):
        made = random_move(rng, state)
        other = redealt(rng, state, history, made.seat)
        found = judge_move(seat_view(state, made.seat), history, made)
        assert judge_move(seat_view(other, made.seat), history, made) == found
        if found and (found.best.cards or made.seat == state.turn):
            assert refusal(state, found.best) is None
            judged.append(found)
    assert {"best", "mistake"} <= {found.verdict for found in judged}
    assert all((found.verdict == "best") == (found.loss == 0) for found in judged)


def test_throwing_a_won_game_away_is_a_blunder_that_costs_about_the_difference():
    view, history = turn_after("3S 2H | AS")
    best, loss, verdict = judge_move(view, history, easy.choose(view, history))
    assert (best, verdict) == (move("0 2H"), "blunder")
    assert 1.7 < loss <= 2
    assert judge_move(view, history, best) == (best, 0, "best")


def test_a_move_as_good_as_the_best_is_not_faulted():
    view, history = turn_after("2D 2H | 4S 5S 9D")
    for text in ("0 2D", "0 2H", "0 2D 2H"):
        assert judge_move(view, history, move(text)).verdict == "best"


def test_only_plays_and_passes_that_offered_a_choice_are_judged():
    state, history = game_after("KS 4D | 3C 5D | AS 6C", "0 KS", ruleset="street")
    assert judge_move(seat_view(state, 1), history, move("1 pass")) is None
    assert judge_move(seat_view(state, 2), history, Move(2, "peek", target=0)) is None
    assert judge_move(seat_view(state, 2), history, Move(2, "resign")) is None
    assert judge_move(seat_view(state, 2), history, move("2 AS")) is not None


def test_the_deal_tells_a_strong_hand_from_a_weak_one_whoever_wins():
    dealt = position("3S 4S 5S 2D 2H | 3C 6D 8S 10C QH")
    as_dealt, at_the_end = judge_game(dealt, [Move(0, "resign")]).expected
    assert as_dealt == pytest.approx([1, -1], abs=0.1)
    assert at_the_end == [-1, 1]
