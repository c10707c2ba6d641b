"""Seeded games with their histories, for showing a bot any turn of any table."""

import random

from games.bots.model.plays import MOST_MOVES, shortlist
from games.bots.model.seen import read_view
from games.engine.play import apply, played
from games.engine.rulesets import RULESETS, rules_for
from games.engine.view import seat_view
from tests.engine.positions import move, position, random_move, random_start

RULES = {name: rules_for(name) for name in RULESETS} | {"random options": None}


def turns(seed, games, rules=None, seats=None):
    """The state and history before every move of random games, with resignations and peeks."""
    rng = random.Random(seed)
    for _ in range(games):
        state, history = random_start(rng, rules, seats), ()
        while not state.result:
            yield state, history
            state, history = after(state, history, random_move(rng, state))


def after(state, history, move):
    moved = apply(state, move)
    return moved, (*history, played(state, move, moved))


def turn_after(hands, moves="", **rules):
    """The view and history of the seat on turn, written as for `position`."""
    state, history = position(hands, **rules), ()
    for text in filter(None, moves.split(",")):
        state, history = after(state, history, move(text))
    return seat_view(state, state.turn), history


def face_up(state, history):
    terms, position = read_view(seat_view(state, state.turn), history)
    position.hands[: len(state.hands)] = state.hands
    return terms, position


def listed(terms, position):
    moves = [None] * MOST_MOVES
    return moves[: shortlist(terms, position, moves)]
