"""One hero against copies of a field, with each deal played once from every seat."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple, Protocol

from games.engine.deal import deal, shuffle
from games.engine.play import apply, played, start
from games.engine.refusals import Refusal
from games.engine.rules import Rules
from games.engine.state import Move, PlayedMove, Seat, State
from games.engine.view import SeatView, seat_view


class PlayerError(Exception):
    """A player has stopped the run. The message says why."""


class Sitting(NamedTuple):
    """One game of a run: its number from 1, and who sits where."""

    number: int
    ruleset: str
    players: Sequence["Player"]


class Player(Protocol):
    name: str

    def move(self, sitting: Sitting, view: SeatView, history: Sequence[PlayedMove]) -> Move: ...

    def seconds(self) -> float:
        """The clock on which this player's thinking is measured."""


class Outcome(NamedTuple):
    """The hero's game. `seconds` were spent on the `choices` turns that offered one."""

    place: int
    stakes: int
    choices: int
    seconds: float


def play_deals(
    hero: Player, field: Sequence[Player], ruleset: str, rules: Rules, seed: int
) -> Iterator[list[Outcome]]:
    """Without end: the hero's outcomes of one deal, by seat."""
    seats = len(field) + 1
    for number in count():
        deck = shuffle(hashlib.sha256(f"{seed} {number}".encode()).digest(), [])
        dealt = start(rules, deal(deck, seats, rules))
        yield [
            _play_game(
                dealt,
                Sitting(number * seats + seat + 1, ruleset, [*field[:seat], hero, *field[seat:]]),
                seat,
            )
            for seat in range(seats)
        ]


def _play_game(state: State, sitting: Sitting, hero: Seat) -> Outcome:
    history: list[PlayedMove] = []
    choices, seconds = 0, 0.0
    while state.result is None:
        assert state.turn is not None
        player, view = sitting.players[state.turn], seat_view(state, state.turn)
        started = player.seconds()
        try:
            move = player.move(sitting, view, tuple(history))
            if view.seat == hero and len(view.legal_plays) + view.can_pass > 1:
                choices += 1
                seconds += player.seconds() - started
            after = apply(state, move)
        except (PlayerError, Refusal) as error:
            illegal = f"made an illegal move ({error.code}): " if isinstance(error, Refusal) else ""
            raise PlayerError(
                f"game {sitting.number}, move {state.move_count + 1}: "
                f"{player.name} in seat {view.seat} {illegal}{error}"
            ) from error
        history.append(played(state, move, after))
        state = after
    return Outcome(state.result.places[hero], state.result.stakes_won(hero), choices, seconds)
