"""The search of `master` and of reviews: the policy's best moves, played out on guessed hands.

Its budget is a count of moves, not a time, and its randomness is seeded by the position, so a
position always gets the same move. Importing this module compiles the search, or loads it from
numba's cache.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from games.bots import policy
from games.bots.compiled.endgame import forced_wins
from games.bots.compiled.guesses import guess_hands
from games.bots.compiled.jit import Floats, Records, records
from games.bots.compiled.playouts import Desk, desk_for, play_out
from games.bots.model.position import PASS, Position, waiting_for
from games.bots.model.seen import choices, peeked_hands, read_tells, read_view
from games.bots.model.terms import Terms
from games.bots.model.weights import network
from games.bots.profiling import Profiles
from games.engine.cards import CardSet, card_set
from games.engine.play import start
from games.engine.rulesets import DEFAULT_RULESET, rules_for
from games.engine.state import PlayedMove
from games.engine.view import SeatView, seat_view

GUESSES_A_ROUND = 32
_GUESSES_OF_ONE_STYLE = 8
_MOST_CANDIDATES = 6
_WIDEST_GAP = 11.0
"""A move that the policy scores further than this below its best is not tried."""


class Method(NamedTuple):
    trust: float
    """How far the reader network shapes the guessed hands, from 0 (not at all) to 1."""
    sharpness: float
    """Scales the policy's scores for other seats. Below 1, they play more randomly than it."""
    choices_played: int
    """How many choices the policy makes in a playout before the critic estimates the rest."""
    worth_of_a_score: float
    """What a point of the policy's score adds to a move's mean worth, which it steadies."""
    doubt: float
    """A move is dropped once it trails the best by this many standard errors."""
    most_rounds: int
    most_effort: int
    """No round starts once the playouts have listed this many moves."""


class Search:
    """One choice of a seat that has a legal play. Out of turn, a pass stands for waiting."""

    def __init__(self, method: Method, view: SeatView, history: Sequence[PlayedMove]) -> None:
        self.terms, position = read_view(view, history, peeked_hands(view, history))
        self._method, self._view, self._position = method, view, position
        self._tables, self._seen = records([self.terms]), records([position])
        self._desk, self._tells = desk_for(self._seen), np.array(read_tells(history))
        self._reader = network("reader")
        self._rng, self._effort = _luck_of(position), 0
        self._profiles = Profiles(self._tables, self._seen, self._tells, self._desk.work)

    def best(self) -> CardSet:
        """Play the candidates out in rounds, dropping those that have clearly fallen behind."""
        method, candidates = self._method, self.candidates()
        left, choice = np.array(list(candidates)), next(iter(candidates))
        leanings = method.worth_of_a_score * np.array(list(candidates.values()))
        worths = np.empty((0, len(left)))
        for _ in range(method.most_rounds):
            if len(left) == 1 or self._effort > method.most_effort:
                break
            worths = np.vstack([worths, self.round(left.tolist()) + leanings])
            best = worths.mean(axis=0).argmax()
            choice, behind = int(left[best]), worths[:, [best]] - worths
            kept = behind.mean(axis=0) < method.doubt * standard_error(behind)
            left, leanings, worths = left[kept], leanings[kept], worths[:, kept]
        return choice

    def candidates(self) -> dict[CardSet, float]:
        """The moves worth trying and the policy's score of each, best first."""
        view, position = self._view, self._position
        is_on_turn = view.public.turn == view.seat
        moves = choices(view, self.terms, position) + ([] if is_on_turn else [PASS])
        scored = policy.scores(self.terms, position, moves)
        scores = dict(zip(moves, scored.tolist(), strict=True))
        if not is_on_turn:
            scores[PASS] = max(scores.values())  # Waiting may leave the best play open.
        moves.sort(key=scores.__getitem__, reverse=True)
        if is_on_turn and len(moves) > 1 and (known := _counted_out(position)):
            tried = moves[: 2 * _MOST_CANDIDATES]
            moves = forced_wins(self._tables, records([known]), tried) or moves
        least = scores[moves[0]] - _WIDEST_GAP
        return {move: scores[move] for move in moves[:_MOST_CANDIDATES] if scores[move] >= least}

    def round(self, moves: Sequence[CardSet]) -> Floats:
        """What each move is worth on each of some new guesses, in units of the table's spread."""
        turn = self._view.public.turn
        if turn is not None and turn != self._view.seat:
            moves = [move or waiting_for(turn) for move in moves]
        worth, effort = _play_out(
            self._method, self._tables, self._guesses(), moves, self._rng, self._desk
        )
        self._effort += effort
        return worth

    def _guesses(self) -> Records:
        method, guesses = self._method, np.repeat(self._seen, GUESSES_A_ROUND)
        for group in guesses.reshape(-1, _GUESSES_OF_ONE_STYLE):
            group["styles"] = self._profiles.some_styles(self._rng)
            seed, work = int(self._rng.integers(1 << 32)), self._desk.work
            guess_hands(self._reader, self._tables, group, self._tells, work, seed, method.trust)
        return guesses


def expected_stakes(method: Method, terms: Terms, position: Position, playouts: int) -> list[float]:
    """What each seat should end with, when every hand is known and the policy plays them all."""
    method, tables, worths = method._replace(sharpness=1.0), records([terms]), []
    for seat in range(terms.seats):
        known = np.repeat(records([replace(position, turn=seat)]), playouts)
        moves, luck = [waiting_for(position.turn)], _luck_of(position)
        worths.append(_play_out(method, tables, known, moves, luck, desk_for(known))[0].mean())
    # The critic's estimates do not quite sum to zero, so centre them.
    return [float(terms.spread * (worth - np.mean(worths))) for worth in worths]


def standard_error(samples: Floats) -> Floats:
    """Of each column's mean. A rare disaster may not have shown up yet, so it is never 0."""
    error: Floats = np.sqrt((samples.var(axis=0) + 0.5 / len(samples)) / len(samples))
    return error


def _play_out(
    method: Method,
    tables: Records,
    guesses: Records,
    moves: Sequence[int],
    rng: np.random.Generator,
    desk: Desk,
) -> tuple[Floats, int]:
    luck = rng.random((len(guesses), method.choices_played))
    worth = np.empty((len(guesses), len(moves)))
    networks = network("policy"), network("critic")
    effort = play_out(
        *networks, tables, guesses, np.array(moves), luck, desk, worth, method.sharpness
    )
    return worth, effort


def _luck_of(position: Position) -> np.random.Generator:
    return np.random.default_rng([position.hands[position.turn], position.unplayed, position.table])


def _counted_out(position: Position) -> Position | None:
    """The whole position, if one other seat is in play and its hand is known or all that is out."""
    others = position.in_play ^ 1 << position.turn
    rival, unseen = others.bit_length() - 1, position.unplayed ^ position.hands[position.turn]
    held = position.hands[rival] or unseen
    if others.bit_count() > 1 or position.cards_left[rival] != held.bit_count():
        return None
    hands = [held if seat == rival else hand for seat, hand in enumerate(position.hands)]
    return replace(position, hands=hands)


def _compile() -> None:
    """numba compiles a function at its first call, so make one of each."""
    state = start(rules_for(DEFAULT_RULESET), [card_set([0, 4]), card_set([1, 5])])
    terms, position = read_view(seat_view(state, 0), ())
    forced_wins(records([terms]), records([replace(position, hands=[*state.hands, 0, 0])]), [1])
    method = Method(1.0, 1.0, 1, 0.0, 0.0, 1, 0)
    Search(method, seat_view(state, 0), ()).round([1])


_compile()
