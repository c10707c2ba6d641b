"""The compiled parts of `master`, against the engine and the plain Python that they share."""

import random
from functools import cache
from itertools import islice

import numpy as np
import pytest

from games.bots import master, policy
from games.bots.compiled.endgame import forced_wins
from games.bots.compiled.guesses import guess_hands
from games.bots.compiled.jit import records
from games.bots.compiled.playouts import desk_for, play_out
from games.bots.master import METHOD
from games.bots.model.position import DECK
from games.bots.model.seen import as_move, choices, face_up, read_tells, read_view
from games.bots.model.weights import network
from games.engine.cards import card_set
from games.engine.deal import deal
from games.engine.legality import can_pass, legal_plays
from games.engine.play import apply, start
from games.engine.state import PlayedMove
from games.engine.view import seat_view
from tests.games.bots.games import RULES, after, listed, turns

pytestmark = pytest.mark.slow


def guesses_at(view, history, count):
    terms, position = read_view(view, history)
    guesses, tells = records([position] * count), np.array(read_tells(history))
    work = desk_for(guesses).work
    guess_hands(network("reader"), records([terms]), guesses, tells, work, 7, METHOD.trust)
    return guesses["hands"].tolist()


@cache
def goes_out_first(state, seat):
    """With best play by both seats, over every move that the engine allows."""
    if state.result:
        return state.result.winner == seat
    moves = legal_plays(state, state.turn) + [0] * can_pass(state, state.turn)
    states = (apply(state, as_move(state.turn, move)) for move in moves)
    verdicts = (goes_out_first(s._replace(move_count=0, trick=1), seat) for s in states)
    return any(verdicts) if state.turn == seat else all(verdicts)


def race(rng, rules):
    """Two short hands, after a history in which every other card was played."""
    dealt = rng.sample(range(16, 52), 9)
    state = start(rules, [card_set(dealt[:5]), card_set(dealt[5:])], opener=0)
    return state, (PlayedMove(1, 0, "play", DECK ^ card_set(dealt), None, None, 1, True),)


@pytest.mark.parametrize("name", RULES)
def test_compiled_playouts_draw_the_policys_moves_and_pay_as_the_engine_does(name):
    rng = np.random.default_rng(8)
    for state, history in islice(turns(8, 20, RULES[name]), 0, None, 30):
        seat, (terms, position) = state.turn, face_up(state, history)
        move, luck = listed(terms, position)[0], rng.random((1, 200))
        known, worth = records([position]), np.empty((1, 1))
        networks, tables = (network("policy"), network("critic")), records([terms])
        play_out(
            *networks,
            tables,
            known,
            np.array([move]),
            luck,
            desk_for(known),
            worth,
            METHOD.sharpness,
        )

        draws = iter(luck[0])
        state, history = after(state, history, as_move(seat, move))
        while not state.result:
            _, position = read_view(seat_view(state, state.turn), history)
            moves = listed(terms, position)
            sharpness = 1 if state.turn == seat else METHOD.sharpness
            scores = policy.scores(terms, position, moves).astype(float)
            chances = np.exp(sharpness * scores).cumsum()
            drawn = chances.searchsorted(next(draws) * chances[-1]) if len(moves) > 1 else 0
            state, history = after(state, history, as_move(state.turn, moves[drawn]))
        assert worth[0, 0] * terms.spread == pytest.approx(state.result.stakes_won(seat))


def test_guesses_deal_only_unseen_cards_and_as_many_as_each_seat_holds():
    for state, history in islice(turns(9, 30), 0, None, 10):
        played = sum(move.cards for move in history)
        for hands in guesses_at(seat_view(state, state.turn), history, 3):
            sizes = [hand.bit_count() for hand in hands[: len(state.hands)]]
            assert sizes == [hand.bit_count() for hand in state.hands]
            assert hands[state.turn] == state.hands[state.turn]
            assert (played | hands[0] | hands[1] | hands[2] | hands[3]) == played + sum(hands)


def test_guesses_that_read_the_moves_place_more_cards_rightly_than_chance():
    rng, right, by_chance = random.Random(12), 0, 0
    for _ in range(80):
        dealt = deal(rng.sample(range(52), 52), 4, RULES["classic"])
        state, history = start(RULES["classic"], dealt), ()
        while sum(hand.bit_count() for hand in state.hands) > 26:
            move = policy.choose(seat_view(state, state.turn), history)
            state, history = after(state, history, move)
        hidden = {seat: state.hands[seat] for seat in state.seats_after(state.turn)}
        sizes = [hand.bit_count() for hand in hidden.values()]
        for hands in guesses_at(seat_view(state, state.turn), history, 20):
            right += sum((hands[seat] & hand).bit_count() for seat, hand in hidden.items())
            by_chance += sum(size * size for size in sizes) / sum(sizes)
    assert right > 1.02 * by_chance


@pytest.mark.parametrize("name", ["classic", "thirteen", "northern"])
def test_forced_wins_are_those_of_a_full_search_by_the_engine(name):
    rng, found = random.Random(10), 0
    for _ in range(40):
        state, history = race(rng, RULES[name])
        view, (terms, position) = seat_view(state, 0), face_up(state, history)
        moves = choices(view, terms, position)
        wins = [move for move in moves if goes_out_first(apply(state, as_move(0, move)), 0)]
        assert forced_wins(records([terms]), records([position]), moves) == wins
        if wins:
            assert card_set(master.choose(view, history).cards) in wins
        found += 0 < len(wins) < len(moves)
    assert found > 5
