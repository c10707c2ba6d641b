"""Leaving play, taking places, and the end of the game."""

from collections.abc import Callable
from typing import cast

from games.engine import payments
from games.engine.customs import covering_seat
from games.engine.rules import InstantWin
from games.engine.state import NOBODY, Result, Seat, SeatState, State

_BEST: Callable[[set[int]], int] = min
_WORST: Callable[[set[int]], int] = max


def go_out(state: State, seat: Seat) -> State:
    state = _take_place(_mark(state, seat, "out"), seat, _BEST)
    before_freezing = _seats_in_play(state)
    if state.places[seat] == 1:
        state = _freeze(state, seat)
    left = _seats_in_play(state)
    if state.rules.plays_on and len(left) > 1:
        return state
    coverer = covering_seat(state)
    covers = {} if coverer is None else dict.fromkeys(before_freezing, coverer)
    return _end(state, spared=left if left != before_freezing else [], covers=covers)


def resign(state: State, seat: Seat) -> State:
    state = _take_place(_mark(state, seat, "resigned"), seat, _WORST)
    left = _seats_in_play(state)
    if len(left) > 1:
        return state
    state = _take_place(state, left[0], _BEST)
    if state.places[left[0]] == 1:
        state = _freeze(state, left[0])
    return _end(state, spared=left)


def win_instantly(state: State, seat: Seat, hand: InstantWin) -> State:
    return _end(_take_place(state, seat, _BEST), spared=[], instant_win=hand)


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
    spared: list[Seat],
    instant_win: InstantWin | None = None,
    covers: payments.Covers | None = None,
) -> State:
    """`spared` had no chance to play on, so it pays no leftovers where play would go on."""
    unplaced = [s for s in state.seats_after(state.places.index(1)) if state.places[s] is None]
    for seat in sorted(unplaced, key=lambda seat: state.hands[seat].bit_count()):
        state = _take_place(state, seat, _BEST)
    places = cast(tuple[int, ...], state.places)
    ranking = sorted(range(len(places)), key=places.__getitem__)
    if instant_win:
        owed = payments.for_instant_win(state.rules, ranking)
    else:
        owed = payments.for_game(state, ranking, spared if state.rules.plays_on else [], covers)
    return state._replace(
        turn=None,
        table=None,
        declined=NOBODY,
        locked_out=NOBODY,
        must_open_with_lowest=False,
        result=Result(places, instant_win, owed),
    )


def _seats_in_play(state: State) -> list[Seat]:
    return [seat for seat in range(len(state.hands)) if state.in_play(seat)]


def _mark(state: State, seat: Seat, seat_state: SeatState) -> State:
    states = state.seat_states
    return state._replace(seat_states=(*states[:seat], seat_state, *states[seat + 1 :]))


def _take_place(state: State, seat: Seat, pick: Callable[[set[int]], int]) -> State:
    places = state.places
    place = pick({place for place in range(1, len(places) + 1) if place not in places})
    return state._replace(places=(*places[:seat], place, *places[seat + 1 :]))
