"""Trains the reader to tell a true hand from one with two cards swapped, and to spot habits."""

import math

import numpy as np

from games.bots.compiled.guesses import UNDEALT, habit_chance, holder, random_card, swap_gain
from games.bots.compiled.jit import Records, entry, inner
from games.bots.compiled.networks import READER_LAYERS, run_reader
from games.bots.compiled.playouts import Desk
from games.bots.compiled.units import put, row, zeros
from games.bots.model.habits import HABITS, PLAIN, RULES_OF_THUMB, UNKNOWN
from games.bots.model.plays import shortlist
from games.bots.model.position import GAME_OVER, Numbers, Position
from games.bots.model.tells import PLAIN_TRAIT, note_move, tell_planes, traits
from games.bots.model.terms import Terms
from games.bots.model.turns import make_move
from games.bots.model.weights import READER_HIDDEN, READER_TRAITS, Matrix
from games.bots.training.gradients import undense, unembed
from games.bots.training.tables import League, deal, seat_league, styled_choice
from games.engine.cards import CardSet
from games.engine.rules import MAX_SEATS

_SHARE_STUDIED, _SWAPS = 0.2, 60
_SHARE_OF_ODD_MOVES = 0.05
"""Random moves, so that the reader never rules a hand out because the policy would."""
_SLOPES = READER_LAYERS * MAX_SEATS
"""The first free row of `work` after the reader's own."""


@entry
def read_games(
    policy: Matrix,
    reader: Matrix,
    gradient: Matrix,
    tables: Records,
    tells: Numbers,
    desk: Desk,
    seed: int,
    league: League,
) -> float:
    """Watch a game at each table. Returns the mean log loss of a swap, where a guess has 0.693."""
    np.random.seed(seed)
    loss, swaps = 0.0, 0
    position = desk.positions[0]
    for table in range(len(tables)):
        terms = tables[table]
        deal(terms, position, desk.moves)
        seat_league(terms, position, league)
        for index in range(len(tells)):
            tells[index] = 0
        while position.turn != GAME_OVER:
            count, chosen = shortlist(terms, position, desk.moves), 0
            has_habits = position.habits[position.turn] != 0
            if not has_habits and np.random.random() < _SHARE_OF_ODD_MOVES:
                chosen = np.random.randint(0, count)
            elif count > 1:
                work, chances = desk.work, desk.chances
                chosen = styled_choice(policy, terms, position, desk.moves, count, work, chances)
            if count > 1 and not has_habits and np.random.random() < _SHARE_STUDIED:
                _study_habits(reader, gradient, terms, position, tells, desk)
                studied = _study(reader, gradient, terms, position, tells, desk.work)
                loss, swaps = loss + studied[0], swaps + studied[1]
            note_move(tells, position.turn, position.table, desk.moves[chosen])
            make_move(terms, position, desk.moves[chosen], count > 1)
    return loss / swaps


@inner
def _study(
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
def _study_habits(
    reader: Matrix, gradient: Matrix, terms: Terms, position: Position, tells: Numbers, desk: Desk
) -> None:
    desk.positions[1] = desk.positions[0]
    seen, work = desk.positions[1], desk.work
    for seat in range(terms.seats):
        seen.habits[seat] = UNKNOWN
    run_reader(reader, terms, seen, tells, work)
    for seat in range(terms.seats):
        put(work, _SLOPES + seat, zeros())
        habits = position.habits[seat]
        is_plain = habits & PLAIN != 0
        truth = 2 * habits + int(is_plain)
        for index in range(HABITS + 1):
            if index == 0 or is_plain == (index <= RULES_OF_THUMB):
                error = (truth >> index & 1) - habit_chance(work, seat, index)
                work[_SLOPES + seat, PLAIN_TRAIT + index] = error
    _learn(reader, gradient, terms, seen, tells, work)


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
