"""What the benchmarks share."""

import resource
import subprocess
import time
from collections.abc import Iterable
from contextlib import suppress

import psutil
import psycopg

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
