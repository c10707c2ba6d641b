"""Whether one client, flooding the most expensive requests, delays other tables."""

import asyncio
import time
from collections import Counter
from contextlib import closing
from itertools import count

import uvloop

from benchmarks.crowd import Crowd
from benchmarks.measures import megabytes, settle, timeouts, web_processes
from benchmarks.requests import Request, all_requests
from benchmarks.wire import Wire
from tests.harness.services import Service, cluster

ROUTES = 8
ALWAYS = ("21,000 empty moves", "padded with text", "right password", "three masters")
CONNECTIONS = 64
SECONDS = 8


async def cost(url: str, request: Request) -> float:
    """The least of three tries, in seconds."""
    took = []
    for _ in range(3):
        with closing(await Wire().open(url)) as wire:
            began = time.perf_counter()
            answer = await wire.request(*request[1:])
            took.append(time.perf_counter() - began)
        if answer.status >= 500:
            raise RuntimeError(f"{request.name}: {answer.status}")
    return min(took)


async def most_expensive_by_route(url: str, requests: list[Request]) -> list[Request]:
    costs = {request: await cost(url, request) for request in requests}
    routes: dict[tuple[str, ...], Request] = {}
    for request in sorted(costs, key=costs.__getitem__, reverse=True):
        routes.setdefault(tuple(request.name.split()[:2]), request)
    print(f"  {len(requests)} requests to {len(routes)} routes, of which the most expensive:")
    for request in (expensive := list(routes.values())[:ROUTES]):
        print(f"    {costs[request] * 1000:.0f} ms: {request.name}")
    return expensive


async def flood(url: str, address: str, request: Request, answers: Counter[int]) -> None:
    while True:
        with closing(await Wire().open(url, address)) as wire:
            try:
                while True:
                    answers[(await wire.request(*request[1:])).status] += 1
            except (OSError, EOFError):
                continue


async def beside_tables(service: Service, requests: list[Request]) -> None:
    crowd, addresses = Crowd(service.urls, 10, thinking=0.2, turn_seconds=5), count(1)
    async with crowd.playing():
        print(f"  10 tables alone: {await crowd.watch_for(SECONDS)}")
        for request in requests:
            address, answers = f"192.0.2.{next(addresses)}", Counter[int]()
            urls = service.urls * (CONNECTIONS // len(service.urls))
            floods = [asyncio.create_task(flood(url, address, request, answers)) for url in urls]
            figures = await crowd.watch_for(SECONDS)
            memory = max(map(megabytes, web_processes(service)))
            print(f"  beside {request.name}: {figures}; {memory:.0f} MB; {dict(answers)}")
            for task in floods:
                task.cancel()
            # Until the player's CPU budget has refilled, so that each flood has its whole burst.
            await asyncio.sleep(20 * bool(request.token))
        timed_out = timeouts(service, crowd.turn_seconds)
        print(f"  {timed_out} timeouts; the tables were refused {dict(crowd.refusals)}")


def main() -> None:
    with cluster(TIENLEN_TRUSTED_PROXIES="127.0.0.1") as service:
        requests = list(all_requests(service))
        settle(service)
        expensive = uvloop.run(most_expensive_by_route(service.url, requests))
        expensive += [r for r in requests if r.name.endswith(ALWAYS) and r not in expensive]
        service.env["TIENLEN_THROTTLE"] = "on"
        service.restart()
        settle(service)
        uvloop.run(beside_tables(service, expensive))
