"""The `expert` bot: tries the policy's best moves on guesses at the hidden hands.

Its effort is a count and its luck is seeded by what it sees, so a position always gets the same
move. Importing this module compiles the search, or loads it from numba's cache.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from games.bots import medium
from games.bots.compiled.endgame import forced_wins
from games.bots.compiled.guesses import guess_hands
from games.bots.compiled.jit import Floats, Records, records
from games.bots.compiled.playouts import desk_for, play_out
from games.bots.model.position import Position
from games.bots.model.seen import as_move, choices, read_tells, read_view
from games.bots.model.weights import network
from games.engine.cards import CardSet, card_set
from games.engine.play import start
from games.engine.rulesets import DEFAULT_RULESET, rules_for
from games.engine.state import Move, PlayedMove
from games.engine.view import SeatView, seat_view

_MOST_CANDIDATES = 6
_WIDEST_GAP = 11.0
"""A move that the policy scores further than this below its best is not tried."""
_WORTH_OF_A_SCORE = 0.004
"""What a point of the policy's score adds to a move's mean worth, which it steadies."""
_CHOICES_PLAYED = 12
_GUESSES_A_ROUND, _MOST_ROUNDS = 32, 32
_MOST_EFFORT = 30_000
"""No round starts once the playouts have weighed this many moves."""
_DOUBT = 1.5
"""A move is dropped once it trails the best by this many standard errors."""


def choose(view: SeatView, history: Sequence[PlayedMove]) -> Move:
    if not view.legal_plays:
        return Move(view.seat, "pass")
    terms, position = read_view(view, history)
    moves = choices(view, terms, position)
    scores = dict(zip(moves, medium.scores(terms, position, moves).tolist(), strict=True))
    moves.sort(key=scores.__getitem__, reverse=True)
    tables = records([terms])
    if len(moves) > 1 and (known := _counted_out(position)):
        moves = forced_wins(tables, records([known]), moves[: 2 * _MOST_CANDIDATES]) or moves
    moves = [m for m in moves[:_MOST_CANDIDATES] if scores[m] >= scores[moves[0]] - _WIDEST_GAP]
    if len(moves) == 1:
        return as_move(view.seat, moves[0])
    leanings = _WORTH_OF_A_SCORE * np.array([scores[move] for move in moves])
    return as_move(view.seat, _search(tables, position, read_tells(history), moves, leanings))


def _counted_out(position: Position) -> Position | None:
    """The whole position, if one other seat is in play and must hold every unseen card."""
    others = position.in_play ^ 1 << position.turn
    rival, unseen = others.bit_length() - 1, position.unplayed ^ position.hands[position.turn]
    if others.bit_count() > 1 or position.cards_left[rival] != unseen.bit_count():
        return None
    hands = [unseen if seat == rival else hand for seat, hand in enumerate(position.hands)]
    return replace(position, hands=hands)


def _search(
    tables: Records,
    position: Position,
    tells: list[int],
    candidates: list[CardSet],
    leanings: Floats,
) -> CardSet:
    """Play the moves out in rounds, dropping those that have clearly fallen behind."""
    rng = np.random.default_rng([position.hands[position.turn], position.unplayed, position.table])
    seen = records([position])
    desk, moves, noted = desk_for(seen), np.array(candidates), np.array(tells)
    worths, effort = np.empty((0, len(moves))), 0
    for _ in range(_MOST_ROUNDS):
        guesses, seed = np.repeat(seen, _GUESSES_A_ROUND), int(rng.integers(1 << 32))
        guess_hands(network("reader"), tables, guesses, noted, desk.work, seed)
        luck = rng.random((len(guesses), _CHOICES_PLAYED))
        worth = np.empty((len(guesses), len(moves)))
        effort += play_out(
            network("policy"), network("critic"), tables, guesses, moves, luck, desk, worth
        )
        worths = np.vstack([worths, worth + leanings])
        best = worths.mean(axis=0).argmax()
        choice, behind = int(moves[best]), worths[:, [best]] - worths
        # A rare disaster may not have shown up yet, so the spread is never taken for nothing.
        error = np.sqrt((behind.var(axis=0) + 0.5 / len(worths)) / len(worths))
        kept = behind.mean(axis=0) < _DOUBT * error
        moves, leanings, worths = moves[kept], leanings[kept], worths[:, kept]
        if len(moves) == 1 or effort > _MOST_EFFORT:
            break
    return choice


def _compile() -> None:
    """numba compiles a function at its first call, so make one of each."""
    state = start(rules_for(DEFAULT_RULESET), [card_set([0, 4]), card_set([1, 5])])
    terms, position = read_view(seat_view(state, 0), ())
    tables, moves = records([terms]), [1]
    forced_wins(tables, records([replace(position, hands=[*state.hands, 0, 0])]), moves)
    _search(tables, position, read_tells(()), moves, np.zeros(1))


_compile()
