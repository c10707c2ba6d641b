"""Who can sit in the arena: a built-in bot, or a program of one's own."""

import os
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Thread

from games.bots import levels
from games.bots.arena.match import ArenaGame, Player, PlayerError
from games.bots.arena.protocol import line_for, read_move
from games.engine.state import Move, PlayedMove
from games.engine.view import SeatView

EXEC = "exec:"
_LONGEST_LINE = 64 * 1024
_SECONDS_TO_EXIT = 1.0


@contextmanager
def seated(name: str, move_timeout: float) -> Iterator[Player]:
    """The player with this name, ready to move. A program is ended on the way out."""
    if name in levels.LEVELS:
        yield Bot(name)
        return
    program = Program(name, move_timeout)
    try:
        yield program
    finally:
        program.end()


class Bot:
    def __init__(self, name: str, choose: levels.Bot | None = None) -> None:
        """The level with this name, unless `choose` is given."""
        self.name = name
        # Not `decide`, whose fallbacks would hide a failure and spoil the figures.
        self._choose = choose or levels.ready_bot(name)

    def move(self, game: ArenaGame, view: SeatView, history: Sequence[PlayedMove]) -> Move:
        return self._choose(view, history)

    def finish(self, game: ArenaGame, view: SeatView, history: Sequence[PlayedMove]) -> None:
        """A level remembers nothing from game to game."""

    def seconds(self) -> float:
        return time.process_time()


class Program:
    def __init__(self, name: str, move_timeout: float) -> None:
        self.name, self._timeout = name, move_timeout
        command = name.removeprefix(EXEC)
        try:
            self._process = subprocess.Popen(
                command if sys.platform == "win32" else shlex.split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise PlayerError(f"{name} could not be started: {error}") from error
        self._lines: SimpleQueue[tuple[bytes, bool] | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        # A program that stops reading blocks a write, so the timeout must cover both pipes.
        Thread(target=self._converse, daemon=True).start()

    def move(self, game: ArenaGame, view: SeatView, history: Sequence[PlayedMove]) -> Move:
        return read_move(self.ask(line_for(game, view, history, self._timeout)), view.seat)

    def finish(self, game: ArenaGame, view: SeatView, history: Sequence[PlayedMove]) -> None:
        self.tell(line_for(game, view, history, self._timeout))

    def tell(self, line: bytes) -> None:
        """Write a line that has no answer."""
        self._lines.put((line, False))

    def ask(self, line: bytes) -> bytes:
        """Write a line, and read the one that answers it."""
        self._lines.put((line, True))
        try:
            answer = self._answers.get(timeout=self._timeout)
        except Empty:
            raise PlayerError(
                f"timed out: no move in {self._timeout:g} s. Does it flush each line?"
            ) from None
        if answer:
            return answer
        try:
            raise PlayerError(f"exited with status {self._process.wait(_SECONDS_TO_EXIT)}.")
        except subprocess.TimeoutExpired:
            raise PlayerError("closed its input or output.") from None

    def seconds(self) -> float:
        return time.perf_counter()

    def end(self) -> None:
        """Close its input so that it can finish by itself, then kill it and what it started."""
        self._lines.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT)
        if sys.platform == "win32":
            self._process.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def _converse(self) -> None:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None
        assert stdout is not None
        with stdout:
            with suppress(OSError), stdin:
                for line, is_answered in iter(self._lines.get, None):
                    stdin.write(line)
                    stdin.flush()
                    if is_answered:
                        self._answers.put(stdout.readline(_LONGEST_LINE))
            self._answers.put(b"")
            # Keep the pipe open until it exits, in case it writes once more.
            self._process.wait()
