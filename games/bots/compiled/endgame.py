"""Solves the race between the last two seats, when counting cards shows the other's hand."""

from typing import NamedTuple

import numpy as np

from games.bots.compiled.jit import Integers, Records, entry, inner
from games.bots.model.plays import MOST_MOVES, shortlist
from games.bots.model.position import GAME_OVER, Position
from games.bots.model.terms import Terms
from games.bots.model.turns import make_move
from games.engine.cards import CardSet
from games.engine.rules import LARGEST_HAND

_MOST_POSITIONS = 12_000
_LONGEST_LINE = 4 * LARGEST_HAND + 2
_MEMORY = 1 << 14


class _Line(NamedTuple):
    """The line being tried, by depth, and the verdicts on positions met before."""

    positions: Records
    moves: Integers
    untried: Integers
    memory: Integers


def forced_wins(tables: Records, known: Records, moves: list[CardSet]) -> list[CardSet]:
    """The moves shown to go out first against any answer, within a limit on the work."""
    line = _Line(
        positions=np.repeat(known[:1], _LONGEST_LINE),
        moves=np.empty((_LONGEST_LINE, MOST_MOVES), np.int64),
        untried=np.zeros(_LONGEST_LINE, np.int64),
        memory=np.zeros(_MEMORY, np.int64),
    )
    return [move for move in moves if _forces_win(tables, line, move)]


@entry
def _forces_win(tables: Records, line: _Line, move: CardSet) -> bool:
    """A depth-first proof, with its own stack because numba cannot cache recursion."""
    terms, me = tables[0], line.positions[0].turn
    depth = 0
    for _ in range(_MOST_POSITIONS):
        line.positions[depth + 1] = line.positions[depth]
        depth += 1
        position = line.positions[depth]
        make_move(terms, position, move)
        key = _key(position)
        remembered = line.memory[key >> 1 & _MEMORY - 1]
        if position.turn != GAME_OVER and remembered & ~1 != key:
            line.untried[depth] = _list_moves(terms, position, line.moves[depth])
        else:
            wins = not position.hands[me] if position.turn == GAME_OVER else remembered & 1 == 1
            depth -= 1
            # A seat is done at its first good move, or when it has no more.
            while depth and (wins == (line.positions[depth].turn == me) or not line.untried[depth]):
                key = _key(line.positions[depth])
                line.memory[key >> 1 & _MEMORY - 1] = key | wins
                depth -= 1
            if not depth:
                return wins
        line.untried[depth] -= 1
        move = line.moves[depth, line.untried[depth]]
    return False


@inner
def _list_moves(terms: Terms, position: Position, moves: Integers) -> int:
    """They are tried from the end, and long, low plays settle a race soonest."""
    count = shortlist(terms, position, moves)
    for index in range(count // 2):
        moves[index], moves[count - 1 - index] = moves[count - 1 - index], moves[index]
    return count


@inner
def _key(position: Position) -> int:
    """A hash whose last bit is left free for the verdict."""
    key = np.uint64(0)
    waiting = position.turn + 1 | position.locked_out << 4 | position.declined << 8
    for part in (position.unplayed, position.table, waiting):
        key = (key ^ np.uint64(part)) * np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29)
    return int(np.int64(key)) & ~1
