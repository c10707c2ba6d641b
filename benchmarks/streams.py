"""What watchers cost: 500 spectators of one game, 10,000 open streams, and an idle service."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, closing
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.crowd import Crowd
from benchmarks.measures import allow_many_sockets, cpu_seconds, megabytes, settle, web_processes
from benchmarks.wire import Table, Wire
from tests.harness.processes import eventually
from tests.harness.services import Service, cluster, serving
from tienlen_service.cli.parts import IDLE_SECONDS

SPECTATORS = 500
STREAMS = 10_000
BETWEEN_MOVES = 0.25


async def watch(wires: ExitStack, url: str, path: str, token: str) -> Wire:
    """Once the first view has come."""
    wire = wires.enter_context(closing(await Wire().open(url)))
    await wire.follow(f"{path}/stream", token)
    await wire.next_view()
    return wire


async def play_before(table: Table, watchers: Sequence[Wire], moves: int) -> None:
    for _ in range(moves):
        await table.move()
        for watcher in watchers:
            await watcher.next_view()
        await asyncio.sleep(BETWEEN_MOVES)


async def spectators(service: Service) -> None:
    wire, moves = await Wire().open(service.url), 15
    tokens, players = await wire.guests(SPECTATORS), await wire.guests(4)

    def spent() -> float:
        return cpu_seconds([*web_processes(service), *service.postgresql.process.family()])

    async def show() -> float:
        with ExitStack() as wires:
            table, urls = await Table().deal(wire, players), service.urls * SPECTATORS
            watchers = [await watch(wires, urls.pop(), table.path, token) for token in tokens]
            before = spent()
            await play_before(table, watchers, moves)
            return (spent() - before) / moves

    cost = statistics.median([await show() for _ in range(3)])
    print(f"  {SPECTATORS} signed-in spectators: {cost * 1000:.0f} ms of CPU a move")
    others = Crowd(service.urls, 16, thinking=0.2)
    async with others.playing():
        shows = asyncio.create_task(_again(show))
        print(f"  16 other tables, as they arrive and watch: {await others.watch_for(30)}")
        shows.cancel()


async def _again(work: Callable[[], Awaitable[object]]) -> None:
    while True:
        await work()


async def many_streams(crowded: Service, empty: Service) -> None:
    """Each on a game of its own. The two services are measured in turns."""
    wire, (web,) = await Wire().open(crowded.url), web_processes(crowded)
    games = [
        (f"/games/{(await wire.call('POST', '/games', token))['id']}", token)
        for token in await wire.guests(STREAMS // 20)
        for _ in range(20)
    ]
    await Crowd(crowded.urls, 16).measure(3)
    before = megabytes(web)
    with ExitStack() as wires:
        for path, token in games:
            await watch(wires, crowded.url, path, token)
        each = (megabytes(web) - before) * 1000 / STREAMS
        print(f"  {STREAMS:,} streams on one process: {each:.1f} KB each, {megabytes(web):.0f} MB")
        for tables in (1, 16):
            pairs = [
                [await Crowd(service.urls, tables).measure(5) for service in (empty, crowded)]
                for _ in range(7)
            ]
            slower = statistics.median(alone.rate / beside.rate for alone, beside in pairs)
            print(f"  beside them, {tables} tables are {slower:.2f} times as slow")


def idle_memory() -> None:
    """On a first run, which has the search to compile."""
    with TemporaryDirectory() as cache, serving(NUMBA_CACHE_DIR=cache) as service:
        settle(service)
        me = service.guest()
        # So that everything is loaded.
        game = me.play_out(
            me.post("/games", bots=["medium", "expert", "master"]), stall_seconds=180
        )
        me.post(review := f"/games/{game['id']}/review")
        eventually(lambda: me.get(review)["status"] == "ready", seconds=180)
        for seconds in (0, IDLE_SECONDS + 10):
            time.sleep(seconds)
            settle(service)
            family = service.parts["serve"].family()
            total = sum(process.memory_full_info().pss for process in family) / 1e6
            print(f"  `tienlen serve`, {seconds} s after a game and its review: {total:.0f} MB PSS")


def main() -> None:
    allow_many_sockets()
    idle_memory()
    with cluster() as service:
        settle(service)
        uvloop.run(spectators(service))
    with cluster(webs=1) as crowded, cluster(webs=1) as empty:
        settle(empty)
        uvloop.run(many_streams(crowded, empty))
