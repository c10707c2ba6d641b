"""The policy network in plain numpy, which needs no numba. At full sight it gives the hints."""

from collections.abc import Sequence

import numpy as np

from games.bots.model.features import move_planes, situation_planes
from games.bots.model.position import Position
from games.bots.model.seen import as_move, choices, read_view
from games.bots.model.terms import Terms
from games.bots.model.weights import (
    POLICY_HIDDEN,
    POLICY_MOVE,
    POLICY_SCORE,
    Matrix,
    dense,
    embed,
    network,
)
from games.engine.cards import CardSet
from games.engine.state import Move, PlayedMove
from games.engine.view import SeatView


def choose(view: SeatView, history: Sequence[PlayedMove]) -> Move:
    terms, position = read_view(view, history)
    return as_move(view.seat, best(terms, position, choices(view, terms, position)))


def best(terms: Terms, position: Position, moves: Sequence[CardSet]) -> CardSet:
    return moves[int(scores(terms, position, moves).argmax())]


def scores(terms: Terms, position: Position, moves: Sequence[CardSet]) -> Matrix:
    """The log of the policy's chance of making each move, up to a constant."""
    policy = network("policy")
    situation = embed(policy, [situation_planes(terms, position)])
    first = embed(policy[POLICY_MOVE:], [move_planes(terms, position, move) for move in moves])
    hidden = dense(policy[POLICY_HIDDEN:], np.maximum(situation + first, 0))
    result: Matrix = (np.maximum(hidden, 0) * policy[POLICY_SCORE]).sum(axis=1)
    return result
