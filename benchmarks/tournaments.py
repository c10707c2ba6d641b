"""The largest tournament: how soon each round is dealt, who notices, and what reading it costs."""

import asyncio
import statistics
import time
from typing import Any, Self

from benchmarks.measures import Bystanders, settle, timed
from benchmarks.wire import Wire, percentiles
from games.proof.tournaments.standings import MOST_ENTRANTS, MOST_ROUNDS
from tests.harness.services import Service, cluster

READS = 100


class Event:
    async def open(self, url: str, seats: int, rounds: int) -> Self:
        self._wire, self._seats = await Wire().open(url), seats
        self._organiser, *entrants = await self._wire.guests(1 + MOST_ENTRANTS)
        terms = {"players": seats, "options": {"instant_wins": []}, "clock": {"turn_seconds": 3600}}
        body = {"name": "Tết", "terms": terms, "rounds": rounds, "entry_fee": 10}
        made = await self._wire.call("POST", "/tournaments", self._organiser, body)
        self.path, self._tokens = f"/tournaments/{made['id']}", {}
        for token in entrants:
            await self._wire.call("POST", f"{self.path}/join", token)
            self._tokens[(await self._wire.call("GET", "/me", token))["id"]] = token
        self._tables: list[Any] = []
        return self

    async def end_round(self) -> None:
        """By resigning, so that all tables end at nearly the same time. Or else, start."""
        if not self._tables:
            await self._wire.call("POST", f"{self.path}/start", self._organiser)
        for table in self._tables:
            for seat in table["seats"][1:]:
                path, token = f"/games/{table['games'][-1]}", self._tokens[seat["player"]["id"]]
                await self._wire.call("POST", f"{path}/moves", token, {"action": "resign"})

    async def dealt(self, round: int) -> None:
        """Until a client sees every table of the round."""
        self._tables = []
        while len(self._tables) < MOST_ENTRANTS // self._seats:
            await asyncio.sleep(0.2)
            page = await self._wire.call("GET", f"{self.path}/tables?round={round}")
            self._tables = page["results"]

    async def finished(self) -> None:
        while (await self._wire.call("GET", self.path))["status"] != "finished":
            await asyncio.sleep(0.2)

    async def standings(self) -> list[float]:
        path = f"{self.path}/standings"
        return [await timed(self._wire.call("GET", path)) for _ in range(READS)]


async def hold(service: Service, seats: int, rounds: int) -> str:
    event = await Event().open(service.url, seats, rounds)
    others = await Bystanders().sit(service.url, players=2, pause=0.05)
    calm, busy, waits, reads = list[float](), list[float](), [], {}
    await others.play_during(asyncio.sleep(3), calm)
    for round in range(1, rounds + 1):
        await event.end_round()
        waits.append(await others.play_during(event.dealt(round), busy))
        if round in (1, rounds):
            reads[round] = await event.standings()
    await event.end_round()
    paid = await timed(event.finished())
    print(f"  {MOST_ENTRANTS} entrants at tables of {seats}, for {rounds} rounds:")
    print(
        f"    a round is seated and dealt in {statistics.median(waits):.1f} s (median), "
        f"{max(waits):.1f} s at most; the prizes are paid in {paid:.1f} s"
    )
    print(f"    another game's moves: {percentiles(calm)} before, {percentiles(busy)} meanwhile")
    for round, seconds in reads.items():
        print(f"    standings in round {round}: {percentiles(seconds)}")
    return event.path


def verify(service: Service, path: str) -> None:
    file, began = service.folder / "tournament.json", time.perf_counter()
    file.write_bytes(service.anonymous().call("GET", f"{path}/record").content)
    fetched = time.perf_counter()
    service.run("verify", file).check_returncode()
    print(
        f"    its record of {file.stat().st_size / 1e6:.1f} MB is fetched in "
        f"{fetched - began:.1f} s and verified in {time.perf_counter() - fetched:.1f} s"
    )


def main() -> None:
    with cluster(webs=1) as service:
        settle(service)
        for seats in (4, 2):
            verify(service, asyncio.run(hold(service, seats, MOST_ROUNDS)))
