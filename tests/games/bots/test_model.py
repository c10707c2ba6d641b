"""The playouts' own copy of the rules, against the engine."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from games.bots.model.position import GAME_OVER, NO_SEAT, PASS
from games.bots.model.seen import as_move, face_up, read_view
from games.bots.model.terms import terms_of
from games.bots.model.turns import make_move
from games.engine.cards import TWOS, card_set, top_rank
from games.engine.combinations import combination_of
from games.engine.play import start
from games.engine.rules import OPTIONS
from games.engine.rulesets import rules_for
from games.engine.view import seat_view
from tests.games.bots.games import RULES, after, game_after, listed, turns
from tests.games.engine.positions import random_options

# They act before the first move or out of turn, and a playout has neither.
UNMODELLED = {"first_lead", "instant_wins", "instant_win_price", "jump_in", "peeks"}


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


def played_out_alike(rng, state, history):
    """The result of random moves, each made in the engine and in the model."""
    terms, position = face_up(state, history)
    while not state.result:
        moves = listed(terms, position)
        # Long plays half of the time, so that there are chops and frozen seats.
        cards = rng.choice([rng.choice(moves), max(moves, key=int.bit_count)])
        state, history = after(state, history, as_move(state.turn, cards))
        make_move(terms, position, cards, len(moves) > 1)
        if not state.result:
            assert comparable(position) == comparable(face_up(state, history)[1])
    seats = range(terms.seats)
    assert position.turn == GAME_OVER
    assert tuple(position.places[: terms.seats]) == state.result.places
    assert position.stakes[: terms.seats] == [state.result.stakes_won(s) for s in seats]
    return state


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES)
def test_playouts_from_random_positions_move_and_pay_as_the_engine_does(name):
    rng = random.Random(2)
    starts = list(turns(2, 60 if RULES[name] else 400, RULES[name]))
    for state, history in starts[::25]:
        played_out_alike(rng, state, history)


def test_playouts_of_short_hands_keep_the_customs_that_whole_games_seldom_meet():
    rng, met = random.Random(3), Counter()
    for _ in range(1500):
        customs = {"covers": ["frozen", "last_card"], "loss_cap": rng.choice([5, 1000])}
        rules = rules_for("classic", random_options(rng) | customs | {"instant_wins": []})
        deck = [0, *rng.sample(range(1, 52), 11)]
        hands = [card_set(deck[seat::4][: rng.randint(1, 3)]) for seat in range(rng.randint(3, 4))]
        if all(hand & ~TWOS for hand in hands):
            state = played_out_alike(rng, start(rules, hands, rng.randrange(3)), ())
            met.update(p.reason for p in state.result.payments if p.covered is not None)
            met.update(["won with 3S"] * state.marks.won_with_three)
    assert met.keys() >= {"frozen", "cards", "place", "three_of_spades", "won with 3S"}


@pytest.mark.parametrize("option", [option for option in OPTIONS if option not in UNMODELLED])
def test_every_option_reaches_the_model(option):
    rng = random.Random(4)
    for _ in range(50):
        one, other = (rules_for("classic", random_options(rng)) for _ in range(2))
        if terms_of(one, 3) != terms_of(replace(one, **{option: getattr(other, option)}), 3):
            return
    pytest.fail(f"Teach games/bots/model the option {option}, or add it to UNMODELLED.")


def test_a_seat_knows_that_its_own_needless_pass_may_make_it_cover():
    hands = "5S 9S 9H KS | 3C 7S | 4C 4D | 3D 4H"
    state, history = game_after(hands, "0 5S, 1 pass, 2 pass, 3 pass", ruleset="southern_full")
    passers = [read_view(seat_view(state, seat), history)[1].passer for seat in range(4)]
    assert passers == [NO_SEAT, 1, NO_SEAT, NO_SEAT]
