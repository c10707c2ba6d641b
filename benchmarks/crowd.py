"""The load that users make: four people a table, each of whom moves when their stream says so."""

import asyncio
import random
import statistics
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass, field
from functools import partial
from ipaddress import ip_network
from typing import Any, Literal, NamedTuple

import msgspec

from benchmarks.wire import Wire

RECEIPT_SECONDS = 10
# Each table is at an address of its own, as a trusted proxy would report it.
_addresses = ip_network("10.1.0.0/16").hosts()


class _You(msgspec.Struct):
    seat: int
    legal_plays: list[list[str]] | None


class _View(msgspec.Struct):
    id: str
    status: str
    version: int
    turn: int | None
    you: _You | None


_read_view = msgspec.json.Decoder(_View).decode


class Figures(NamedTuple):
    """Moves a second, and the milliseconds from sending one until the next seat has seen it."""

    rate: float
    p50: float
    p99: float

    def __str__(self) -> str:
        return f"{self.rate:.0f} moves a second, p50 {self.p50:.1f} ms, p99 {self.p99:.0f} ms"


@dataclass
class Crowd:
    urls: Sequence[str]
    tables: int
    spread: bool = False
    """A table's seats take turns among the web processes."""
    client: Literal["token", "session", "page"] = "token"
    """With a token it follows the game's stream, and with a session `/me/stream`.

    The page has a session, the game's stream with its talk, and `/me/stream` for its inbox,
    which it opens again at each deal and result. It fetches a receipt every ten seconds, and one
    seat says something in each game.
    """
    thinking: float = 0
    """Seconds a turn, on average."""
    turn_seconds: int = 3000
    took: list[float] = field(default_factory=list)
    refusals: Counter[int] = field(default_factory=Counter)

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[None]:
        """Game after game, from when all have signed up until the block ends."""
        async with AsyncExitStack() as wires, asyncio.TaskGroup() as group:
            tables = [await _Table(self, number).gather(wires) for number in range(self.tables)]
            tasks = [group.create_task(table.play_on()) for table in tables]
            yield
            for task in tasks:
                task.cancel()

    async def watch_for(self, seconds: float) -> Figures:
        self.took.clear()
        await asyncio.sleep(seconds)
        cuts = statistics.quantiles(self.took, n=100, method="inclusive")
        return Figures(len(self.took) / seconds, cuts[49] * 1000, cuts[98] * 1000)

    async def measure(self, seconds: float) -> Figures:
        async with self.playing():
            return await self.watch_for(seconds)


class _Inbox:
    """The page's `/me/stream`, which leaves out the game that is being played."""

    def __init__(self, connect: Callable[[], Awaitable[closing[Wire]]], token: str) -> None:
        self._connect, self._token, self._cursor = connect, token, 0
        self._reading = asyncio.create_task(self._read(""))

    def reopen(self, except_game: str = "") -> None:
        self.close()
        self._reading = asyncio.create_task(self._read(except_game))

    def close(self) -> None:
        if not self._reading.cancel():
            self._reading.result()

    async def _read(self, except_game: str) -> None:
        query = f"after_event={self._cursor}" + (except_game and f"&except_game={except_game}")
        with await self._connect() as stream:
            await stream.follow(f"/me/stream?{query}", self._token)
            while True:
                self._cursor = await stream.next_id()


class _Person(NamedTuple):
    url: str
    token: str
    calls: Wire
    own_stream: Wire | None
    inbox: _Inbox | None


class _Table:
    def __init__(self, crowd: Crowd, number: int) -> None:
        self._crowd, self._number, self._people = crowd, number, list[_Person]()
        self._address = str(next(_addresses))
        self._sent_at = 0.0

    async def gather(self, wires: AsyncExitStack) -> "_Table":
        crowd = self._crowd
        for seat in range(4):
            url = crowd.urls[(self._number + seat * crowd.spread) % len(crowd.urls)]
            calls, stream, inbox = wires.enter_context(await self._connect(url)), None, None
            token = (await calls.guests(1))[0] if crowd.client == "token" else await calls.session()
            if crowd.client == "session":
                stream = wires.enter_context(await self._connect(url))
                await stream.follow("/me/stream", token)
            if crowd.client == "page":
                inbox = wires.enter_context(closing(_Inbox(partial(self._connect, url), token)))
            self._people.append(_Person(url, token, calls, stream, inbox))
        return self

    async def play_on(self) -> None:
        host, *guests = self._people
        terms = {"players": 4, "stake": 1, "clock": {"turn_seconds": self._crowd.turn_seconds}}
        while True:
            id = msgspec.json.decode(await self._call(host, "POST", "/games", terms))["id"]
            self._sent_at = 0
            async with asyncio.TaskGroup() as seats:
                seats.create_task(self._sit(host, id))
                for guest in guests:
                    await self._call(guest, "POST", f"/games/{id}/join", {})
                    seats.create_task(self._sit(guest, id))

    async def _sit(self, person: _Person, id: str) -> None:
        if person.own_stream:
            await self._answer_turns(person, id, person.own_stream)
            return
        with await self._connect(person.url) as stream:
            talk = "?after_move=0&after_message=0" if self._crowd.client == "page" else ""
            await stream.follow(f"/games/{id}/stream{talk}", person.token)
            await self._answer_turns(person, id, stream)
        if person.inbox:
            person.inbox.reopen()

    async def _answer_turns(self, person: _Person, id: str, stream: Wire) -> None:
        receipt_due, has_spoken = 0.0, person is not self._people[0]
        dealt = False
        while (view := _read_view(await stream.next_view())).status != "finished" or view.id != id:
            if person.inbox and not dealt and (dealt := view.status == "active"):
                person.inbox.reopen(except_game=id)
            if view.you is None or view.turn != view.you.seat:
                continue
            if self._sent_at:
                self._crowd.took.append(time.perf_counter() - self._sent_at)
            if self._crowd.client == "page":
                if time.monotonic() > receipt_due:
                    receipt_due = time.monotonic() + RECEIPT_SECONDS
                    await self._call(person, "GET", f"/games/{id}/receipt")
                if not has_spoken:
                    has_spoken = True
                    await self._call(person, "POST", f"/games/{id}/messages", {"text": "Chào"})
            if self._crowd.thinking:
                await asyncio.sleep(self._crowd.thinking * random.uniform(0.5, 1.5))
            plays, self._sent_at = view.you.legal_plays, time.perf_counter()
            move = {"action": "play", "cards": plays[0]} if plays else {"action": "pass"}
            await self._call(person, "POST", f"/games/{id}/moves", move | {"version": view.version})

    async def _call(self, person: _Person, method: str, path: str, body: Any = None) -> bytes:
        while (answer := await person.calls.attempt(method, path, person.token, body)).status > 299:
            self._crowd.refusals[answer.status] += 1
            if b'"stale_version"' in answer.body:
                # No move was made, so the view that follows is not counted as one.
                self._sent_at = 0
                break
            if answer.status != 503:
                raise RuntimeError(f"{path}: {answer.body!r}")
            await asyncio.sleep(int(answer.header(b"retry-after")))
        return answer.body

    async def _connect(self, url: str) -> closing[Wire]:
        return closing(await Wire().open(url, self._address))
