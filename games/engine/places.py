"""Leaving play, taking places, and the end of the game."""

from collections.abc import Callable
from typing import cast

from games.engine.customs import covering_seat
from games.engine.payments import Ending, Held, payments_for
from games.engine.rules import InstantWin
from games.engine.state import NOBODY, Result, Seat, SeatState, State

_BEST: Callable[[set[int]], int] = min
_WORST: Callable[[set[int]], int] = max


def go_out(state: State, seat: Seat) -> State:
    state = _take_place(_mark(state, seat, "out"), seat, _BEST)
    resigned = _seats(state, "resigned")
    if state.places[seat] == 1:
        state = _freeze(state, seat)
    if state.rules.plays_on and len(_seats(state, "playing")) > 1:
        return state
    return _end(state, resigned)


def resign(state: State, seat: Seat) -> State:
    state = _take_place(_mark(state, seat, "resigned"), seat, _WORST)
    left, resigned = _seats(state, "playing"), _seats(state, "resigned")
    if len(left) > 1:
        return state
    (last,) = left
    state = _take_place(state, last, _BEST)
    if state.places[last] == 1:
        state = _freeze(state, last)
    return _end(state, resigned, conceded=True)


def win_instantly(state: State, seat: Seat, hand: InstantWin) -> State:
    return _end(_take_place(state, seat, _BEST), NOBODY, instant_win=hand)


def ending_of(
    state: State, resigned: frozenset[Seat], conceded: bool, instant_win: InstantWin | None
) -> Ending:
    """Once every seat has its place."""
    return Ending(
        rules=state.rules,
        places=cast(tuple[int, ...], state.places),
        seat_states=state.seat_states,
        hands=tuple(Held(hand.bit_count(), hand) for hand in state.hands),
        chops=state.chops,
        instant_win=instant_win,
        won_with_three=state.marks.won_with_three,
        coverer=None if conceded else covering_seat(state),
        resigned=resigned,
        conceded=conceded,
    )


def _freeze(state: State, winner: Seat) -> State:
    """Cóng: seats that have played no card when the winner is decided."""
    if not (state.rules.penalties and state.rules.penalties.frozen):
        return state
    for seat in reversed(state.seats_after(winner)):
        if seat in state.has_played:
            continue
        if state.in_play(seat):
            state = _take_place(state, seat, _WORST)
        state = _mark(state, seat, "frozen")
    return state


def _end(
    state: State,
    resigned: frozenset[Seat],
    *,
    conceded: bool = False,
    instant_win: InstantWin | None = None,
) -> State:
    unplaced = [s for s in state.seats_after(state.places.index(1)) if state.places[s] is None]
    for seat in sorted(unplaced, key=lambda seat: state.hands[seat].bit_count()):
        state = _take_place(state, seat, _BEST)
    ending = ending_of(state, resigned, conceded, instant_win)
    return state._replace(
        turn=None,
        table=None,
        declined=NOBODY,
        locked_out=NOBODY,
        must_open_with_lowest=False,
        result=Result(ending.places, instant_win, payments_for(ending)),
    )


def _seats(state: State, wanted: SeatState) -> frozenset[Seat]:
    return frozenset(seat for seat, found in enumerate(state.seat_states) if found == wanted)


def _mark(state: State, seat: Seat, seat_state: SeatState) -> State:
    states = state.seat_states
    return state._replace(seat_states=(*states[:seat], seat_state, *states[seat + 1 :]))


def _take_place(state: State, seat: Seat, pick: Callable[[set[int]], int]) -> State:
    places = state.places
    place = pick({place for place in range(1, len(places) + 1) if place not in places})
    return state._replace(places=(*places[:seat], place, *places[seat + 1 :]))
