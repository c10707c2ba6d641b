"""What the benchmarks share."""

import asyncio
import os
import resource
import subprocess
import time
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil
import psycopg

from benchmarks.wire import Table, Wire
from tests.harness.services import ROOT, Service


def web_processes(service: Service) -> list[psutil.Process]:
    if "serve" in service.parts:
        return service.parts["serve"].supervised()[:1]
    return [part.family()[0] for name, part in service.parts.items() if name.startswith("web")]


def megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 1e6


def cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    """A child that has ended counts in its parent's times."""
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def allow_many_sockets() -> None:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65536), hard))


def timeouts(service: Service, turn_seconds: int) -> int:
    """At the tables with this clock, as a flood leaves games of its own to run out."""
    with psycopg.connect(service.postgresql.url) as database:
        moves = database.execute(
            "SELECT FROM games_move JOIN games_game game ON game.id = game_id "
            "WHERE by = 'timeout' AND turn_seconds = %s",
            [turn_seconds],
        )
        return len(moves.fetchall())


def settle(service: Service) -> None:
    """Wait until the workers have started and compiled, so that this is not measured."""
    for _ in range(180):
        family = [process for part in service.parts.values() for process in part.family()]
        before = cpu_seconds(family)
        time.sleep(1)
        if cpu_seconds(family) - before < 0.15:
            return


def in_django(service: Service, function: str, *arguments: object) -> str:
    """What a `module.function` of this package prints, when run with the service's settings."""
    code = f"from benchmarks import {function.partition('.')[0]}; {function}(*{arguments!r})"
    env = service.env | {"TIENLEN_LOG_LEVEL": "WARNING", "PYTHONPATH": str(ROOT)}
    command = [*service.command, "shell", "-v0", "-c", code]
    return subprocess.check_output(command, env=env, text=True)


def run_measured(service: Service, *arguments: str | Path) -> tuple[str, float, float]:
    """What a `tienlen` command prints, its seconds, and its peak memory in MB."""
    began, command = time.monotonic(), [*service.command, *arguments]
    running = subprocess.Popen(command, env=service.env, stdout=subprocess.PIPE, text=True)
    said = "".join(running.stdout or ())
    _, status, usage = os.wait4(running.pid, 0)
    assert status == 0, said
    return said, time.monotonic() - began, usage.ru_maxrss * 1024 / 1e6


async def timed(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


class Bystanders:
    """Players who have nothing to do with some work, and whose moves show what it costs others."""

    async def sit(self, url: str, *, players: int, pause: float) -> Self:
        """`pause` is the seconds between moves."""
        self._wire, self._pause = await Wire().open(url), pause
        self._tokens = await self._wire.guests(players)
        await self._deal()
        return self

    async def play_during(self, work: Awaitable[None], moves: list[float]) -> float:
        """The seconds that the work took. Each move's are added to `moves`."""
        working = asyncio.create_task(timed(work))
        while not working.done():
            moves.append(await self._table.move())
            if self._table.state.result:
                await self._deal()
            await asyncio.sleep(self._pause)
        return working.result()

    async def _deal(self) -> None:
        options: dict[str, object] = {"instant_wins": []}
        self._table = await Table().deal(self._wire, self._tokens, stake=0, options=options)
