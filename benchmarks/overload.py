"""Three times the load that the service can serve, at tables with five-second turns."""

import asyncio
from collections import Counter

import httpx
import uvloop

from benchmarks.crowd import Crowd
from benchmarks.measures import allow_many_sockets, settle, timeouts
from tests.harness.services import Service, cluster

THINKING = 0.5
SECONDS = 60


async def overload(service: Service, tables: int, thinking: float, peak: float) -> None:
    crowd, said = Crowd(service.urls, tables, thinking=thinking, turn_seconds=5), Counter[str]()
    async with crowd.playing(), httpx.AsyncClient(trust_env=False, timeout=60) as probe:
        watching = asyncio.create_task(crowd.watch_for(SECONDS))
        while not watching.done():
            said[(await probe.get(f"{service.url}/readyz")).json()["status"]] += 1
            await asyncio.sleep(1)
        figures, timed_out = watching.result(), timeouts(service, crowd.turn_seconds)
    print(
        f"  {tables} tables, thinking for {thinking} s: {figures}; {figures.rate / peak:.0%} of "
        f"the peak; {timed_out} timeouts; refused {dict(crowd.refusals)}; /readyz {dict(said)}"
    )


def main() -> None:
    allow_many_sockets()
    for at_once in (False, True):
        with cluster(TIENLEN_THROTTLE="on", TIENLEN_TRUSTED_PROXIES="127.0.0.1") as service:
            settle(service)
            peak = max(uvloop.run(Crowd(service.urls, n).measure(10)).rate for n in (16, 32))
            print(f"  the peak is {peak:.0f} moves a second")
            tables = round(3 * peak * THINKING)
            uvloop.run(overload(service, tables, 0 if at_once else THINKING, peak))
