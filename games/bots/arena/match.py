"""One hero against copies of a field, with each deal played once from every seat."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple, Protocol

from games.bots.levels import may_interject, ready_interjector
from games.engine.deal import deal, shuffle
from games.engine.play import apply, played, start
from games.engine.refusals import Refusal
from games.engine.rules import Rules
from games.engine.state import Move, PlayedMove, Seat, State
from games.engine.view import SeatView, seat_view


class PlayerError(Exception):
    """A player has stopped the run. The message says why."""


class ArenaGame(NamedTuple):
    """One game of a run: its number from 1, and who sits where."""

    number: int
    ruleset: str
    players: Sequence["Player"]


class Player(Protocol):
    name: str

    def move(self, game: ArenaGame, view: SeatView, history: Sequence[PlayedMove]) -> Move: ...

    def finish(self, game: ArenaGame, view: SeatView, history: Sequence[PlayedMove]) -> None:
        """Called for every seat once the game is over."""

    def seconds(self) -> float:
        """The clock on which this player's thinking is measured."""


class Finished(NamedTuple):
    game: ArenaGame
    seed: bytes
    dealt: State
    history: Sequence[PlayedMove]
    end: State


class Outcome(NamedTuple):
    """The hero's game. `seconds` were spent on the `choices` turns that offered one."""

    place: int
    stakes: int
    choices: int
    seconds: float


def play_deals(
    hero: Player,
    field: Sequence[Player],
    ruleset: str,
    rules: Rules,
    seed: int,
    keep: Callable[[Finished], object] = lambda finished: None,
) -> Iterator[list[Outcome]]:
    """Without end: the hero's outcomes of one deal, by seat."""
    seats = len(field) + 1
    for number in count():
        deal_seed, outcomes = hashlib.sha256(f"{seed} {number}".encode()).digest(), []
        for seat in range(seats):
            players = [*field[:seat], hero, *field[seat:]]
            game = ArenaGame(number * seats + seat + 1, ruleset, players)
            outcome, finished = _play_game(game, rules, deal_seed, seat)
            keep(finished)
            outcomes.append(outcome)
        yield outcomes


def _play_game(game: ArenaGame, rules: Rules, seed: bytes, hero: Seat) -> tuple[Outcome, Finished]:
    seats = len(game.players)
    state = dealt = start(rules, deal(shuffle(seed, [""] * seats), seats, rules))
    history: list[PlayedMove] = []
    choices, seconds = 0, 0.0
    while state.result is None:
        for seat in _asked(state, game):
            player, view = game.players[seat], seat_view(state, seat)
            started = player.seconds()
            move = _ask(game, view, tuple(history))
            had_choice = len(view.legal_plays) + (state.table is not None) > 1
            if seat == hero and had_choice and not (move and move.action == "peek"):
                choices += 1
                seconds += player.seconds() - started
            if move:
                break
        assert move is not None
        try:
            after = apply(state, move)
        except Refusal as error:
            raise _stopped(game, view, f"made an illegal move ({error.code}): {error}") from error
        history.append(played(state, move, after))
        state = after
    for seat, player in enumerate(game.players):
        player.finish(game, seat_view(state, seat), history)
    outcome = Outcome(state.result.places[hero], state.result.stakes_won(hero), choices, seconds)
    return outcome, Finished(game, seed, dealt, history, state)


def _asked(state: State, game: ArenaGame) -> list[Seat]:
    """The bots that may jump in, in turn order, and then the seat on turn."""
    assert state.turn is not None
    others = state.seats_after(state.turn)
    keen = [seat for seat in others if may_interject(game.players[seat].name, state.rules)]
    return [*keen, state.turn]


def _ask(game: ArenaGame, view: SeatView, history: Sequence[PlayedMove]) -> Move | None:
    player = game.players[view.seat]
    if view.seat != view.public.turn:
        return ready_interjector(player.name)(view, history)
    try:
        return player.move(game, view, history)
    except PlayerError as error:
        raise _stopped(game, view, str(error)) from error


def _stopped(game: ArenaGame, view: SeatView, why: str) -> PlayerError:
    when = f"game {game.number}, move {view.public.move_count + 1}"
    return PlayerError(f"{when}: {game.players[view.seat].name} in seat {view.seat} {why}")
