"""Judges a finished game: what each choice cost, and what each seat could expect at every move.

A choice is judged by `master`'s search, from the seat's view and the history up to it. Only the
expected stakes look at every hand. Importing this compiles the search.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from games.bots import master
from games.bots.model.seen import as_move, face_up
from games.bots.search import Search, expected_stakes, standard_error
from games.engine.cards import CardSet, card_set
from games.engine.play import apply, played
from games.engine.state import Move, PlayedMove, State
from games.engine.view import SeatView, seat_view

Verdict = Literal["best", "good", "mistake", "blunder"]

# Longer and less led by the policy than `master`'s own search, so it can fault that too.
_METHOD = master.METHOD._replace(choices_played=12, worth_of_a_score=0.002, most_effort=80_000)
_ROUNDS_TO_MEASURE = 16
_MISTAKE, _BLUNDER = 0.08, 0.25
"""The least that each costs, in units of the table's spread."""
_SURE = 2.5
"""Standard errors that noise is not taken to explain."""
_PLAYOUTS_A_MOVE, _PLAYOUTS_OF_THE_DEAL = 32, 256


class Judgement(NamedTuple):
    """Out of turn, a `best` that is a pass stands for holding back."""

    best: Move
    loss: float
    verdict: Verdict


class JudgedGame(NamedTuple):
    choices: dict[int, Judgement]
    """By the move's number."""
    expected: list[list[float]]
    """Each seat's expected stakes, as dealt and after every move."""


def judge_game(state: State, moves: Sequence[Move]) -> JudgedGame:
    history: list[PlayedMove] = []
    judged = JudgedGame({}, [_expected(state, history, _PLAYOUTS_OF_THE_DEAL)])
    for move in moves:
        after = apply(state, move)
        if judgement := judge_move(seat_view(state, move.seat), history, move):
            judged.choices[after.move_count] = judgement
        history.append(played(state, move, after))
        state = after
        judged.expected.append(_expected(state, history, _PLAYOUTS_A_MOVE))
    return judged


def judge_move(view: SeatView, history: Sequence[PlayedMove], move: Move) -> Judgement | None:
    """None unless the move is a play or a pass, and the seat had a choice."""
    could_hold_back = view.public.table is not None
    if move.action not in ("play", "pass") or len(view.legal_plays) + could_hold_back < 2:
        return None
    search, made = Search(_METHOD, view, history), card_set(move.cards)
    as_good_as_any = Judgement(as_move(view.seat, made), 0.0, "best")
    if (best := search.best()) == made:
        return as_good_as_any
    # On new guesses: those that picked the best move flatter it.
    worths = np.vstack([search.round([best, made]) for _ in range(_ROUNDS_TO_MEASURE)])
    behind = worths[:, :1] - worths[:, 1:]
    loss, noise = float(behind.mean()), _SURE * float(standard_error(behind)[0])
    if loss <= 0:
        return as_good_as_any
    return Judgement(as_move(view.seat, best), loss * search.terms.spread, _verdict(loss, noise))


def judge_every_move(
    view: SeatView, history: Sequence[PlayedMove], best: CardSet
) -> dict[CardSet, Judgement]:
    """Each legal play against `best`, and no cards for a pass or holding back."""
    search, advice = Search(_METHOD, view, history), as_move(view.seat, best)
    moves = [*view.legal_plays, *([0] if view.public.table else [])]
    worths = np.vstack([search.round(moves) for _ in range(_ROUNDS_TO_MEASURE)])
    behind = worths[:, [moves.index(best)]] - worths
    losses, noises = behind.mean(axis=0).tolist(), (_SURE * standard_error(behind)).tolist()
    return {
        move: Judgement(advice, loss * search.terms.spread, _verdict(loss, noise))
        if loss > 0
        else Judgement(advice, 0.0, "best")
        for move, loss, noise in zip(moves, losses, noises, strict=True)
    }


def _verdict(loss: float, noise: float) -> Verdict:
    if loss >= max(_BLUNDER, _MISTAKE + noise):
        return "blunder"
    return "mistake" if loss >= max(_MISTAKE, noise) else "good"


def _expected(state: State, history: Sequence[PlayedMove], playouts: int) -> list[float]:
    if state.result:
        return [float(state.result.stakes_won(seat)) for seat in range(len(state.hands))]
    return expected_stakes(_METHOD, *face_up(state, history), playouts)
