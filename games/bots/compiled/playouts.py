"""Playouts: estimates each move's worth by playing on from guessed hands with the policy."""

from typing import NamedTuple

import numpy as np

from games.bots.compiled.jit import Floats, Integers, Records, entry, inner
from games.bots.compiled.networks import draw, foretold, run_critic, weigh_moves
from games.bots.compiled.styles import weigh_in_style
from games.bots.model.plays import MOST_MOVES, shortlist
from games.bots.model.position import GAME_OVER, Position
from games.bots.model.terms import Terms
from games.bots.model.turns import make_move
from games.bots.model.weights import Matrix, aligned
from games.engine.state import Seat


class Desk(NamedTuple):
    """Scratch buffers for one playout, as compiled code cannot allocate."""

    positions: Records
    moves: Integers
    chances: Floats
    work: Matrix


def desk_for(positions: Records) -> Desk:
    moves = np.zeros(MOST_MOVES, np.int64)
    return Desk(np.repeat(positions[:1], 2), moves, np.zeros(MOST_MOVES), aligned(2 * MOST_MOVES))


@entry
def play_out(
    policy: Matrix,
    critic: Matrix,
    tables: Records,
    guesses: Records,
    moves: Integers,
    luck: Floats,
    desk: Desk,
    worth: Floats,
    sharpness: float,
) -> int:
    """Set `worth[guess, move]`, and return the effort: how many moves were listed.

    `luck[guess]` has a number from 0 to 1 for each of the policy's choices before the critic is
    asked. All moves share it, so that less of the difference between them is chance.
    """
    terms, position, effort = tables[0], desk.positions[0], 0
    for guess in range(len(guesses)):
        for index in range(len(moves)):
            desk.positions[0] = guesses[guess]
            seat = position.turn
            if moves[index] < 0:  # From `waiting_for`.
                position.turn = ~moves[index]
            else:
                make_move(terms, position, moves[index], True)
            effort += _play_on(policy, terms, position, luck[guess], desk, seat, sharpness)
            worth[guess, index] = _worth(critic, terms, position, desk.work, seat)
    return effort


@inner
def _play_on(
    policy: Matrix,
    terms: Terms,
    position: Position,
    luck: Floats,
    desk: Desk,
    me: Seat,
    sharpness: float,
) -> int:
    """To the end, or until no luck is left and a seat with no style has a choice."""
    choices = effort = 0
    while position.turn != GAME_OVER:
        count, chosen = shortlist(terms, position, desk.moves), 0
        effort += count
        if count > 1 and position.styles[position.turn]:
            weigh_in_style(terms, position, desk.moves, count, desk.chances)
            # A styled seat takes no number from `luck`, but reuses the low digits of one.
            spare = luck[min(choices, len(luck) - 1)] * 64 * (position.turn + 1) % 1
            chosen = draw(desk.chances, count, spare)
        elif count > 1:
            if choices == len(luck):
                break
            power = 1.0 if position.turn == me else sharpness
            weigh_moves(policy, terms, position, desk.moves, count, desk.work, desk.chances, power)
            chosen = draw(desk.chances, count, luck[choices])
            choices += 1
        make_move(terms, position, desk.moves[chosen], count > 1)
    return effort


@inner
def _worth(critic: Matrix, terms: Terms, position: Position, work: Matrix, seat: Seat) -> float:
    if position.turn == GAME_OVER:
        return position.stakes[seat] / terms.spread
    run_critic(critic, terms, position, work)
    return foretold(critic, terms, position, work, seat)
