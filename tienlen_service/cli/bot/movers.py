"""The arena's two kinds of player, asked about the API's games."""

import json

from games.bots import levels
from games.bots.arena.players import Program
from games.bots.arena.protocol import read_move
from games.bots.arena.reading import read_turn
from games.engine.state import Move
from tienlen_client import types


class Level:
    """One of the built-in bots."""

    def __init__(self, level: str) -> None:
        self._choose = levels.ready_bot(level)

    def move(self, game: types.Game, seat: int, moves: list[types.Move]) -> Move:
        return self._choose(*read_turn({"game": game, "moves": moves}))

    def finish(self, game: types.Game, moves: list[types.Move]) -> None:
        """A level remembers nothing."""

    def close(self) -> None:
        """It has no process."""


class Command:
    """As in the arena, a process hears of one game at a time, and then goes on to another."""

    def __init__(self, name: str, timeout: float) -> None:
        self._name, self._timeout = name, timeout
        self._idle = [Program(name, timeout)]
        self._by_game: dict[str, Program] = {}

    def move(self, game: types.Game, seat: int, moves: list[types.Move]) -> Move:
        return read_move(self._process_for(game).ask(_line("turn", game, moves)), seat)

    def finish(self, game: types.Game, moves: list[types.Move]) -> None:
        self._process_for(game).tell(_line("result", game, moves))
        self._idle.append(self._by_game.pop(game["id"]))

    def close(self) -> None:
        for process in (*self._idle, *self._by_game.values()):
            process.end()

    def _process_for(self, game: types.Game) -> Program:
        if game["id"] not in self._by_game:
            free = self._idle.pop() if self._idle else Program(self._name, self._timeout)
            self._by_game[game["id"]] = free
        return self._by_game[game["id"]]


def _line(type: str, game: types.Game, moves: list[types.Move]) -> bytes:
    return json.dumps({"type": type, "game": game, "moves": moves}).encode() + b"\n"
