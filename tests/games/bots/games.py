"""Seeded games with their histories, for showing a bot any turn of any table."""

import random

from games.bots.model.plays import MOST_MOVES, shortlist
from games.engine.cards import card_set, cards_in
from games.engine.play import apply, played
from games.engine.rulesets import RULESETS, rules_for
from games.engine.view import seat_view
from tests.games.engine.positions import move, position, random_move, random_start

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


def game_after(hands, moves="", **rules):
    """The state and history, written as for `position`."""
    state, history = position(hands, **rules), ()
    for text in filter(None, moves.split(",")):
        state, history = after(state, history, move(text))
    return state, history


def turn_after(hands, moves="", **rules):
    """The view and history of the seat on turn."""
    state, history = game_after(hands, moves, **rules)
    return seat_view(state, state.turn), history


def redealt(rng, state, history, viewer):
    """With the cards that the viewer cannot see dealt again."""
    played = sum(move.cards for move in history)
    hidden = list(cards_in((1 << 52) - 1 - played - state.hands[viewer]))
    rng.shuffle(hidden)
    hands = [
        hand if seat == viewer else card_set(hidden.pop() for _ in cards_in(hand))
        for seat, hand in enumerate(state.hands)
    ]
    return state._replace(hands=tuple(hands))


def listed(terms, position):
    moves = [None] * MOST_MOVES
    return moves[: shortlist(terms, position, moves)]
