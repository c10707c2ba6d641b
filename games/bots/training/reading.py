"""Trains the reader to tell a true hand from one with two cards swapped, and the profiler."""

import math

import numpy as np

from games.bots.compiled.guesses import UNDEALT, holder, random_card, swap_gain
from games.bots.compiled.jit import Records, entry, inner
from games.bots.compiled.networks import (
    READER_LAYERS,
    draw,
    run_reader,
    school_chances,
    weigh_moves,
)
from games.bots.compiled.playouts import Desk
from games.bots.compiled.styles import weigh_in_style
from games.bots.compiled.units import put, row, zeros
from games.bots.model.plays import shortlist
from games.bots.model.position import GAME_OVER, SCHOOLS, STYLES_A_SCHOOL, Numbers, Position
from games.bots.model.tells import note_move, tell_planes, traits
from games.bots.model.terms import Terms
from games.bots.model.turns import make_move
from games.bots.model.weights import READER_HIDDEN, READER_TRAITS, Matrix
from games.bots.training.gradients import undense, unembed
from games.bots.training.tables import deal, seat_opponents
from games.engine.cards import CardSet
from games.engine.rules import MAX_SEATS

_SHARE_STUDIED, _SWAPS = 0.4, 60
_SHARE_OF_ODD_MOVES = 0.05
"""Random moves, so that the reader never rules a hand out because the policy would."""
_SLOPES = READER_LAYERS * MAX_SEATS
"""The first free row of `work` after the reader's own."""


@entry
def read_games(
    policy: Matrix,
    reader: Matrix,
    reader_gradient: Matrix,
    profiler: Matrix,
    profiler_gradient: Matrix,
    tables: Records,
    tells: Numbers,
    desk: Desk,
    seed: int,
) -> float:
    """Watch a game at each table. Returns the mean log loss of a swap, where a guess has 0.693."""
    np.random.seed(seed)
    loss, swaps = 0.0, 0
    position = desk.positions[0]
    for table in range(len(tables)):
        terms = tables[table]
        deal(terms, position, desk.moves)
        watcher = seat_opponents(terms, position)
        for index in range(len(tells)):
            tells[index] = 0
        while position.turn != GAME_OVER:
            count = shortlist(terms, position, desk.moves)
            chosen = _choose(policy, terms, position, count, desk) if count > 1 else 0
            if count > 1 and position.turn == watcher and np.random.random() < _SHARE_STUDIED:
                _study_schools(profiler, profiler_gradient, terms, tells, desk)
                studied = _study_hands(reader, reader_gradient, terms, position, tells, desk.work)
                loss, swaps = loss + studied[0], swaps + studied[1]
            note_move(tells, position.turn, position.table, desk.moves[chosen])
            make_move(terms, position, desk.moves[chosen], count > 1)
    return loss / swaps


@inner
def _choose(policy: Matrix, terms: Terms, position: Position, count: int, desk: Desk) -> int:
    if position.styles[position.turn]:
        weigh_in_style(terms, position, desk.moves, count, desk.chances)
    elif np.random.random() < _SHARE_OF_ODD_MOVES:
        return np.random.randint(0, count)
    else:
        weigh_moves(policy, terms, position, desk.moves, count, desk.work, desk.chances)
    return draw(desk.chances, count, np.random.random())


@inner
def _study_hands(
    reader: Matrix,
    gradient: Matrix,
    terms: Terms,
    position: Position,
    tells: Numbers,
    work: Matrix,
) -> tuple[float, int]:
    run_reader(reader, terms, position, tells, work)
    for seat in range(terms.seats):
        put(work, _SLOPES + seat, zeros())
    loss, swaps = 0.0, 0
    hidden = position.unplayed ^ position.hands[position.turn]
    for _ in range(_SWAPS):
        one, other = random_card(hidden), random_card(hidden)
        giver, taker = holder(terms, position, one), holder(terms, position, other)
        if giver == taker:
            continue
        fooled = 1 / (1 + math.exp(-swap_gain(terms, position, work, giver, taker, one | other)))
        loss, swaps = loss - math.log(1 - fooled), swaps + 1
        for seat in (giver, taker):
            if seat != UNDEALT:
                _favour(terms, work, _SLOPES + seat, position.hands[seat], fooled)
                _favour(terms, work, _SLOPES + seat, position.hands[seat] ^ (one | other), -fooled)
    _learn(reader, gradient, terms, position, tells, work)
    return loss, swaps


@inner
def _study_schools(
    profiler: Matrix, gradient: Matrix, terms: Terms, tells: Numbers, desk: Desk
) -> None:
    desk.positions[1] = desk.positions[0]
    position, seen, work = desk.positions[0], desk.positions[1], desk.work
    for seat in range(terms.seats):
        seen.styles[seat] = 0
    run_reader(profiler, terms, seen, tells, work)
    for seat in range(terms.seats):
        put(work, _SLOPES + seat, zeros())
        school_chances(work, seat, desk.chances)
        for school in range(SCHOOLS):
            work[_SLOPES + seat, school] = -desk.chances[school]
        work[_SLOPES + seat, position.styles[seat] // STYLES_A_SCHOOL] += 1
    _learn(profiler, gradient, terms, seen, tells, work)


@inner
def _learn(
    reader: Matrix, gradient: Matrix, terms: Terms, position: Position, tells: Numbers, work: Matrix
) -> None:
    for seat in range(terms.seats):
        if seat == position.turn:
            continue
        first = READER_LAYERS * seat
        slope = undense(row(work, _SLOPES + seat), reader, gradient, READER_TRAITS, work, first + 1)
        slope = undense(slope, reader, gradient, READER_HIDDEN, work, first)
        unembed(slope, gradient, 0, tell_planes(terms, position, tells, seat))


@inner
def _favour(terms: Terms, work: Matrix, slopes: int, hand: CardSet, push: float) -> None:
    first = 0
    for plane in traits(terms, hand):
        while plane:
            bit = plane.bit_length() - 1
            plane ^= 1 << bit
            work[slopes, first + bit] += push
        first += 64
