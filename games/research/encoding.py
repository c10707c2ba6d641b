"""A seat's view as numbers, and its moves as numbered actions. Trained agents depend on both."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import CardSet, lowest
from games.engine.rules import LARGEST_HAND, MAX_SEATS
from games.engine.shapes import SHAPES
from games.engine.state import Move, PlayedMove
from games.engine.view import SeatView

Observation: TypeAlias = dict[str, NDArray[np.int8]]


class Play(NamedTuple):
    """`width` cards of each of `length` consecutive ranks, of which the highest is `top`."""

    width: int
    length: int
    top: int


def _every_play() -> Iterator[Play]:
    for _, width, length in SHAPES.values():
        tops = range(4 * (length - 1), 52)
        yield from (Play(width, length, top) for top in tops if top % 4 >= width - 1)


PASS = 0
"""Actions 1 to 3 peek at the seat that many places on, and the rest are `PLAYS`."""
PLAYS: Mapping[int, Play] = dict(enumerate(_every_play(), MAX_SEATS))
ACTIONS = MAX_SEATS + len(PLAYS)

_ACTION_OF = {(w * n, top // 4 - n + 1, top): action for action, (w, n, top) in PLAYS.items()}
"""By a play's size, lowest rank and top card."""
_PLAYED, _PEEKED, _SEATS = 2 * 52, 6 * 52, 9 * 52
_FLAGS = 7
_SEAT_SIZE = _FLAGS + LARGEST_HAND + 1
_REST = _SEATS + MAX_SEATS * _SEAT_SIZE
OBSERVATION_SIZE = _REST + 4


def legal_plays(view: SeatView) -> dict[int, CardSet]:
    """By action. Of plays that differ only below their top card, that with the lowest suits."""
    plays = {}
    for cards in reversed(view.legal_plays):
        low, top = lowest(cards).bit_length() - 1, cards.bit_length() - 1
        plays[_ACTION_OF[cards.bit_count(), low // 4, top]] = cards
    return plays


def legal_moves(view: SeatView) -> dict[int, Move]:
    """The move that each action stands for. Out of turn, a pass stands for holding back."""
    plays = legal_plays(view)
    return {action: move_of(view, plays, action) for action in legal_actions(view, plays)}


def legal_actions(view: SeatView, plays: Mapping[int, CardSet]) -> list[int]:
    public = view.public
    actions = [PASS] if view.can_pass or (plays and public.turn != view.seat) else []
    if view.peeks_left and public.turn == view.seat:
        states = public.seat_states[view.seat :] + public.seat_states[: view.seat]
        actions += [step for step in range(1, len(states)) if states[step] == "playing"]
    return [*actions, *plays]


def move_of(view: SeatView, plays: Mapping[int, CardSet], action: int) -> Move:
    if action in plays:
        return Move.play(view.seat, plays[action])
    if action == PASS:
        return Move(view.seat, "pass")
    return Move(view.seat, "peek", target=(view.seat + action) % len(view.public.cards_left))


def observe(view: SeatView, history: Sequence[PlayedMove]) -> Observation:
    """What the environment shows this seat."""
    return observation_of(view, history, legal_actions(view, legal_plays(view)))


def observation_of(
    view: SeatView, history: Sequence[PlayedMove], actions: list[int]
) -> Observation:
    mask = bytearray(ACTIONS)
    for action in actions:
        mask[action] = 1
    packed = np.frombuffer(_bits(view, history).to_bytes(OBSERVATION_SIZE // 8, "little"), np.uint8)
    return {
        "observation": np.unpackbits(packed, bitorder="little").view(np.int8),
        "action_mask": np.frombuffer(mask, np.int8),
    }


def _bits(view: SeatView, history: Sequence[PlayedMove]) -> int:
    """The observation as one integer, which is much quicker to fill than an array."""
    public, me, seats = view.public, view.seat, len(view.public.cards_left)
    played = [0] * seats
    for move in history:
        played[move.seat] |= move.cards
    table, chops = public.table, public.chops
    owner = table and table.seat
    chopped = chops[-1].chopped if chops and chops[-1].trick == public.trick else None
    bits = view.hand | (table.play.cards << 52 if table else 0)
    for peek in view.peeked:
        between = (peek.target - me - 1) % seats
        bits |= (peek.cards & ~played[peek.target]) << _PEEKED + 52 * between
    for step in range(seats):
        seat = (me + step) % seats
        standing = (
            (public.seat_states[seat] == "playing")
            | (seat == public.turn) << 1
            | (seat == owner) << 2
            | (seat in public.declined) << 3
            | (seat in public.locked_out) << 4
            | (seat in public.has_played) << 5
            | (seat == chopped) << 6
            | 1 << _FLAGS + public.cards_left[seat]
        )
        bits |= played[seat] << _PLAYED + 52 * step | standing << _SEATS + _SEAT_SIZE * step
    return bits | (public.must_open_with_lowest | (1 << view.peeks_left) - 1 << 1) << _REST
