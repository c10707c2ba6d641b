"""A bare HTTP client, so that making the load takes little of the two cores."""

import asyncio
import json
import statistics
import time
import uuid
from collections.abc import AsyncIterator, Sequence
from typing import Any, Self
from urllib.parse import urlsplit

from games.bots import easy
from games.engine.cards import card_set, read_cards
from games.engine.notation import move_json
from games.engine.options import read_rules
from games.engine.play import apply, start
from games.engine.view import seat_view


class Wire:
    """One kept-alive connection."""

    reading: asyncio.Task[None]

    async def open(self, url: str) -> Self:
        address = urlsplit(url)
        self._reader, self._writer = await asyncio.open_connection(address.hostname, address.port)
        return self

    def close(self) -> None:
        self._writer.close()

    async def call(self, method: str, path: str, token: str = "", body: object = None) -> Any:
        """Every POST has an idempotency key."""
        head = await self._send(method, path, token, body)
        length = int(head.lower().partition(b"content-length:")[2].split()[0])
        answer = json.loads(await self._reader.readexactly(length))
        if head[9:10] != b"2":
            raise RuntimeError(f"{method} {path}: {answer}")
        return answer

    async def lines(self, path: str, token: str = "") -> AsyncIterator[bytes]:
        if (head := await self._send("GET", path, token, None))[9:12] != b"200":
            raise RuntimeError(head)
        while line := await self._reader.readline():
            yield line

    async def guests(self, count: int) -> list[str]:
        body = {"guest": True}
        return [(await self.call("POST", "/accounts", "", body))["token"] for _ in range(count)]

    async def _send(self, method: str, path: str, token: str, body: object) -> bytes:
        content = "" if body is None else json.dumps(body)
        head = [f"{method} /api/v1{path} HTTP/1.1", "Host: localhost"]
        head += [f"Authorization: Bearer {token}"] if token else []
        head += [f"Idempotency-Key: {uuid.uuid4()}"] if method == "POST" else []
        self._writer.write(
            "\r\n".join([*head, f"Content-Length: {len(content)}", "", content]).encode()
        )
        return await self._reader.readuntil(b"\r\n\r\n")


class Table:
    """A staked game whose players all share one client, which so knows whose move is what."""

    async def deal(self, wire: Wire, tokens: Sequence[str], **terms: object) -> Self:
        self._wire, self.tokens = wire, tokens
        terms = {"players": len(tokens), "stake": 1, "clock": {"turn_seconds": 3000}} | terms
        game = await wire.call("POST", "/games", tokens[0], terms)
        self.id, self.path = game["id"], f"/games/{game['id']}"
        for token in tokens[1:]:
            await wire.call("POST", f"{self.path}/join", token)
        views = [await wire.call("GET", self.path, token) for token in tokens]
        hands = [card_set(read_cards(view["you"]["hand"])) for view in views]
        self.state, self.version = start(read_rules(game["rules"]), hands), views[0]["version"]
        return self

    def next_move(self) -> tuple[str, dict[str, Any]]:
        """The token and the body of the `easy` bot's move, which is then taken as made."""
        assert self.state.turn is not None
        move = easy.choose(seat_view(self.state, self.state.turn), ())
        self.state, self.version = apply(self.state, move), self.version + 1
        return self.tokens[move.seat], move_json(move) | {"version": self.version - 1}

    async def move(self, *, look_first: bool = False) -> float:
        """The seconds that the move took."""
        token, body = self.next_move()
        if look_first:
            await self._wire.call("GET", self.path, token)
        began = time.perf_counter()
        await self._wire.call("POST", f"{self.path}/moves", token, body)
        return time.perf_counter() - began


def percentiles(seconds: Sequence[float]) -> str:
    cuts = statistics.quantiles(seconds, n=100)
    return f"p50 {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms"
