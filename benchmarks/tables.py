"""The headline: real tables, in turns with the peer, boardgame.io, on the same PostgreSQL."""

import json
import socket
import statistics
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import uvloop

from benchmarks.crowd import Crowd, Figures
from benchmarks.measures import settle
from tests.harness.processes import Process, eventually, free_port
from tests.harness.servers import new_database, program
from tests.harness.services import ROOT, Service, cluster, serving

PEER = ROOT / "benchmarks/peer"
ROUNDS = 5
SECONDS = 10


@contextmanager
def peer(beside: Service) -> Iterator[Callable[[int], Figures]]:
    """Two of its servers. Gives a function that measures them with that many tables."""
    if not (PEER / "node_modules").exists():
        subprocess.run([program("npm"), "ci", "--no-audit", "--no-fund"], cwd=PEER, check=True)
    node, database, ports = program("node"), new_database(beside.postgresql.url), list[int]()

    def measure(tables: int) -> Figures:
        command = [node, "load.js", *map(str, (tables, SECONDS, *ports))]
        said = json.loads(subprocess.check_output(command, cwd=PEER))
        return Figures(said["moves"] / SECONDS, said["p50"], said["p99"])

    with ExitStack() as stack:
        # One after the other, as each creates the tables.
        for number in range(2):
            ports.append(free_port())
            command = [node, PEER / "server.js", ports[-1], database]
            stack.callback(Process(command, beside.folder / f"peer{number}.log").stop)
            eventually(partial(_listens, ports[-1]), "the peer")
        yield measure


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _ours(service: Service, tables: int, **how: Any) -> Figures:
    return uvloop.run(Crowd(service.urls, tables, **how).measure(SECONDS))


def compare(theirs: Callable[[], Figures], ours: dict[str, Callable[[], Figures]]) -> None:
    """Each round runs them all, the peer second, so that the machine's moods fall on all alike."""
    first, *others = ours.items()
    runs = dict([first, ("boardgame.io", theirs), *others])
    _warm_up, *rounds = [{name: run() for name, run in runs.items()} for _ in range(1 + ROUNDS)]
    for name in runs:
        pairs = [(each[name], each["boardgame.io"]) for each in rounds]
        median = Figures(*map(statistics.median, zip(*(one for one, _ in pairs), strict=True)))
        rates = sorted(one.rate / other.rate for one, other in pairs)
        delay = statistics.median(one.p50 / other.p50 for one, other in pairs)
        beside = (
            f"; {statistics.median(rates):.2f} times the peer's rate "
            f"({rates[0]:.2f} to {rates[-1]:.2f}), and {delay:.2f} times its p50"
        )
        print(f"  {name}: {median}{beside if name in ours else ''}", flush=True)


def main() -> None:
    limits_on: dict[str, Any] = {"TIENLEN_THROTTLE": "on", "TIENLEN_TRUSTED_PROXIES": "127.0.0.1"}
    with cluster(**limits_on) as service, serving(**limits_on) as embedded, peer(service) as theirs:
        settle(service)
        settle(embedded)
        print("16 tables")
        ours = {
            "the page's load": partial(_ours, service, 16, client="page", spread=True),
            "sessions and /me/stream": partial(_ours, service, 16, client="session"),
            "tokens, a table's seats on both processes": partial(_ours, service, 16, spread=True),
            "tokens, one process a table": partial(_ours, service, 16),
            "tokens, `tienlen serve` on SQLite": partial(_ours, embedded, 16),
        }
        compare(partial(theirs, 16), dict(ours))
