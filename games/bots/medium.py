"""The `medium` bot: the move that the policy network likes best. It needs no numba."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from games.bots.model.features import move_planes, situation_planes
from games.bots.model.position import Position
from games.bots.model.seen import as_move, choices, read_view
from games.bots.model.terms import Terms
from games.bots.model.weights import (
    POLICY_HIDDEN,
    POLICY_MOVE,
    POLICY_SCORE,
    WEIGHTS_FILE,
    Matrix,
    dense,
    embed,
    network,
)
from games.engine.cards import CardSet
from games.engine.state import Move, PlayedMove
from games.engine.view import SeatView


def choose(view: SeatView, history: Sequence[PlayedMove]) -> Move:
    if not view.legal_plays:
        return Move(view.seat, "pass")
    terms, position = read_view(view, history)
    moves = choices(view, terms, position)
    return as_move(view.seat, moves[scores(terms, position, moves).argmax()])


def scores(
    terms: Terms, position: Position, moves: Sequence[CardSet], weights: Path = WEIGHTS_FILE
) -> Matrix:
    """The log of the policy's chance of making each move, up to a constant."""
    policy = network("policy", weights)
    situation = embed(policy, [situation_planes(terms, position)])
    first = embed(policy[POLICY_MOVE:], [move_planes(terms, position, move) for move in moves])
    hidden = dense(policy[POLICY_HIDDEN:], np.maximum(situation + first, 0))
    result: Matrix = (np.maximum(hidden, 0) * policy[POLICY_SCORE]).sum(axis=1)
    return result
