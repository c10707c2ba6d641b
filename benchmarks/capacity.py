"""How many tables of people who think for three seconds the service holds."""

import asyncio
from contextlib import AsyncExitStack
from itertools import count

import uvloop

from benchmarks.crowd import Crowd
from benchmarks.measures import allow_many_sockets, settle
from tests.harness.services import cluster

THINKING = 3
LONGEST_P99_MS = 100
STEP = 25
SECONDS = 20


async def search(urls: list[str]) -> None:
    """Adds tables to those that play, until moves are too slow."""
    crowd = Crowd(urls, STEP, spread=True, client="page", thinking=THINKING)
    async with AsyncExitStack() as playing:
        for tables in count(STEP, STEP):
            await playing.enter_async_context(crowd.playing())
            await asyncio.sleep(2 * THINKING)
            figures = await crowd.watch_for(SECONDS)
            print(f"  {tables} tables: {figures}", flush=True)
            if figures.p99 > LONGEST_P99_MS:
                return


def main() -> None:
    allow_many_sockets()
    with cluster(TIENLEN_THROTTLE="on", TIENLEN_TRUSTED_PROXIES="127.0.0.1") as service:
        settle(service)
        uvloop.run(search(service.urls))
