"""What 2,000 open streams cost, and how soon a move reaches another client among them."""

import asyncio
import resource
import time

from benchmarks.measures import megabytes, settle, web_processes
from benchmarks.wire import Table, Wire, percentiles
from tests.harness.services import Service, cluster, serving

STREAMS = 2000
MOVES = 1000


async def watch(url: str, path: str, token: str) -> tuple[Wire, asyncio.Queue[float]]:
    """Once the first view has come. The queue gets the time at which each move arrives."""
    wire, arrivals = await Wire().open(url), asyncio.Queue[float]()
    lines = wire.lines(f"{path}/stream", token)
    await anext(lines)

    async def note() -> None:
        async for line in lines:
            if line.startswith(b"event: move"):
                arrivals.put_nowait(time.perf_counter())

    wire.reading = asyncio.create_task(note())
    return wire, arrivals


async def measure(service: Service) -> None:
    """Moves go to the first web process, and all streams to the last."""
    wire, web, url = await Wire().open(service.url), web_processes(service)[-1], service.urls[-1]
    idle = []
    for _ in range(STREAMS // 20):
        (token,) = await wire.guests(1)
        idle += [
            (f"/games/{(await wire.call('POST', '/games', token))['id']}", token) for _ in range(20)
        ]
    memory, threads = megabytes(web), web.num_threads()
    held = [await watch(url, path, token) for path, token in idle]
    print(
        f"  {len(held)} streams, each on a game of its own, add {megabytes(web) - memory:.1f} MB "
        f"and {web.num_threads() - threads} threads, to {megabytes(web):.0f} MB"
    )
    tokens, delays = await wire.guests(4), list[float]()
    while len(delays) < MOVES:
        table = await Table().deal(wire, tokens)
        watcher, arrivals = await watch(url, table.path, tokens[0])
        while not table.state.result:
            await table.move()
            answered = time.perf_counter()
            delays.append(max(0, await arrivals.get() - answered))
        watcher.close()
    print(f"  from a move's answer to its event, with those open: {percentiles(delays)}")


def main() -> None:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4 * STREAMS), hard))
    for name, started in (("PostgreSQL, across two processes", cluster()), ("SQLite", serving())):
        print(name)
        with started as service:
            settle(service)
            asyncio.run(measure(service))
