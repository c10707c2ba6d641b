"""The policy's games against itself and other styles, and what it and the critic learn."""

from typing import NamedTuple

import numpy as np

from games.bots.compiled.jit import Floats, Integers, Records, entry, inner, records
from games.bots.compiled.networks import CRITIC_LAYERS, draw, foretold, run_critic, weigh_moves
from games.bots.compiled.styles import weigh_in_style
from games.bots.model.plays import MOST_MOVES, shortlist
from games.bots.model.position import GAME_OVER, Position
from games.bots.model.terms import Terms
from games.bots.model.turns import make_move
from games.bots.model.weights import Matrix, aligned
from games.bots.training.gradients import correct_critic, reinforce
from games.bots.training.tables import BLANK, deal, seat_opponents
from games.engine.rules import MAX_SEATS

_MOST_CHOICES = 52 * MAX_SEATS
_TRUST_IN_OUTCOME = 0.75
"""TD(λ)'s λ: how far a move is judged by what followed it, and not by the critic's next word."""
_SHARE_CORRECTED = 0.35
"""Correcting the critic is the dearest part, and a game's positions teach it much the same."""


class Notes(NamedTuple):
    """One game's choices. Those of choice `n` lie from `starts[n]` in `moves` and `chances`."""

    positions: Records
    starts: Integers
    chosen: Integers
    moves: Integers
    chances: Floats
    policy_work: Matrix
    critic_work: Matrix
    foretold: Floats
    outcomes: Floats
    errors: Floats


def blank_notes() -> Notes:
    moves = _MOST_CHOICES * MOST_MOVES
    return Notes(
        positions=records([BLANK] * (_MOST_CHOICES + 1)),
        starts=np.zeros(_MOST_CHOICES + 1, np.int64),
        chosen=np.zeros(_MOST_CHOICES, np.int64),
        moves=np.zeros(moves, np.int64),
        chances=np.zeros(moves),
        policy_work=aligned(2 * moves),
        critic_work=aligned(_MOST_CHOICES * CRITIC_LAYERS),
        foretold=np.zeros((_MOST_CHOICES, MAX_SEATS)),
        outcomes=np.zeros(MAX_SEATS),
        errors=np.zeros(MAX_SEATS),
    )


@entry
def learn_from_games(
    policy: Matrix,
    policy_gradient: Matrix,
    critic: Matrix,
    critic_gradient: Matrix,
    tables: Records,
    notes: Notes,
    curiosity: float,
    seed: int,
) -> tuple[float, float]:
    """Play a game at each table. Returns the mean entropy and squared advantage of a choice."""
    np.random.seed(seed)
    entropy = surprise = 0.0
    total = 0
    for table in range(len(tables)):
        terms = tables[table]
        choices = _play(policy, critic, terms, notes)
        total += choices
        for seat in range(terms.seats):
            notes.outcomes[seat] = notes.positions[choices].stakes[seat] / terms.spread
        for choice in range(choices - 1, -1, -1):
            position = notes.positions[choice]
            for seat in range(terms.seats):
                notes.errors[seat] = notes.outcomes[seat] - notes.foretold[choice, seat]
                notes.outcomes[seat] -= (1 - _TRUST_IN_OUTCOME) * notes.errors[seat]
            if np.random.random() < _SHARE_CORRECTED:
                work = notes.critic_work[choice * CRITIC_LAYERS :]
                correct_critic(critic, critic_gradient, terms, position, work, notes.errors)
            start, end = notes.starts[choice], notes.starts[choice + 1]
            advantage = notes.errors[position.turn]
            surprise += advantage**2
            entropy += reinforce(
                policy,
                policy_gradient,
                terms,
                position,
                notes.moves[start:end],
                notes.chances[start:end],
                notes.policy_work[2 * start :],
                notes.chosen[choice],
                advantage,
                curiosity,
            )
    return entropy / total, surprise / total


@inner
def _play(policy: Matrix, critic: Matrix, terms: Terms, notes: Notes) -> int:
    """Note the position at every choice, and the last one. Returns the number of choices."""
    choice = 0
    position: Position = notes.positions[0]
    deal(terms, position, notes.moves)
    seat_opponents(terms, position)
    while position.turn != GAME_OVER:
        start = notes.starts[choice]
        moves, chances = notes.moves[start:], notes.chances[start:]
        count, chosen = shortlist(terms, position, moves), 0
        if count > 1 and position.styles[position.turn]:
            weigh_in_style(terms, position, moves, count, chances)
            chosen = draw(chances, count, np.random.random())
        elif count > 1:
            work = notes.policy_work[2 * start :]
            weigh_moves(policy, terms, position, moves, count, work, chances)
            chosen = notes.chosen[choice] = draw(chances, count, np.random.random())
            work = notes.critic_work[choice * CRITIC_LAYERS :]
            run_critic(critic, terms, position, work)
            for seat in range(terms.seats):
                notes.foretold[choice, seat] = foretold(critic, terms, position, work, seat)
            choice += 1
            notes.starts[choice] = start + count
            notes.positions[choice] = notes.positions[choice - 1]
            position = notes.positions[choice]
        make_move(terms, position, moves[chosen], count > 1)
    return choice
