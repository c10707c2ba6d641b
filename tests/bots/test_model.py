"""The playouts' own copy of the rules, against the engine."""

import random

import pytest

from games.bots.model.position import GAME_OVER, PASS
from games.bots.model.seen import as_move, read_view
from games.bots.model.turns import make_move
from games.engine.cards import top_rank
from games.engine.combinations import combination_of
from games.engine.view import seat_view
from tests.bots.games import RULES, after, face_up, listed, turns


def shapes_and_ranks(plays, rules):
    return {(combination_of(play, rules).shape, top_rank(play)) for play in plays if play}


def comparable(position):
    """Without what means nothing: the owner of an empty table, the parties to an empty pot."""
    if not position.table:
        position.owner = None
    if not position.pot:
        position.chopped = position.chopper = None
    return position


@pytest.mark.parametrize("name", RULES)
def test_the_shortlist_is_legal_and_misses_no_shape_or_rank(name):
    for state, history in turns(1, 40 if RULES[name] else 200, RULES[name]):
        view = seat_view(state, state.turn)
        moves = listed(*read_view(view, history))
        assert len(set(moves)) == len(moves)
        assert (PASS in moves) == view.can_pass
        assert set(moves) - {PASS} <= set(view.legal_plays)
        wanted = shapes_and_ranks(view.legal_plays, state.rules)
        assert shapes_and_ranks(moves, state.rules) == wanted


@pytest.mark.parametrize("name", RULES)
def test_playouts_from_random_positions_move_and_pay_as_the_engine_does(name):
    rng = random.Random(2)
    starts = list(turns(2, 60 if RULES[name] else 400, RULES[name]))
    for state, history in starts[::25]:
        terms, position = face_up(state, history)
        while not state.result:
            moves = listed(terms, position)
            # Long plays half of the time, so that there are chops and frozen seats.
            cards = rng.choice([rng.choice(moves), max(moves, key=int.bit_count)])
            state, history = after(state, history, as_move(state.turn, cards))
            make_move(terms, position, cards)
            if not state.result:
                assert comparable(position) == comparable(face_up(state, history)[1])
        seats = range(terms.seats)
        assert position.turn == GAME_OVER
        assert tuple(position.places[: terms.seats]) == state.result.places
        assert position.stakes[: terms.seats] == [state.result.stakes_won(s) for s in seats]
