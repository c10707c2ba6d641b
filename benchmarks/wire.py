"""A bare HTTP client, so that making the load takes little of the two cores."""

import asyncio
import json
import re
import statistics
import time
import uuid
from collections.abc import Sequence
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

from games.bots import easy
from games.engine.cards import card_set, read_cards
from games.engine.notation import move_json
from games.engine.options import read_rules
from games.engine.play import apply, start
from games.engine.view import seat_view

_CSRF = "b" * 32


class Answer(NamedTuple):
    status: int
    head: bytes
    body: bytes

    def header(self, name: bytes) -> bytes:
        return self.head.lower().partition(name + b":")[2].split()[0]


class Wire:
    """One kept-alive connection. A `token` may also be a session's cookie."""

    async def open(self, url: str, address: str = "") -> Self:
        """`address` is what a trusted proxy would say of the caller."""
        where, self._url, self._address = urlsplit(url), url, address
        self._reader, self._writer = await asyncio.open_connection(
            where.hostname, where.port, limit=1 << 24
        )
        return self

    def close(self) -> None:
        self._writer.close()

    async def call(self, method: str, path: str, token: str = "", body: object = None) -> Any:
        answer = await self.attempt(method, path, token, body)
        if answer.status >= 300:
            raise RuntimeError(f"{method} {path}: {answer.body!r}")
        return json.loads(answer.body or "null")

    async def attempt(self, method: str, path: str, token: str = "", body: object = None) -> Answer:
        return await self.request(method, f"/api/v1{path}", token, body)

    async def request(self, method: str, path: str, token: str, body: object) -> Answer:
        """Every POST has an idempotency key. A body of bytes goes as it is."""
        answer = await self._send(method, path, token, body)
        if b"content-length:" in answer.head.lower():
            length = int(answer.header(b"content-length"))
            return answer._replace(body=await self._reader.readexactly(length))
        if b"chunked" in answer.head:
            while size := int(await self._reader.readline(), 16):
                await self._reader.readexactly(size + 2)
            await self._reader.readline()
        return answer

    async def follow(self, path: str, token: str = "") -> None:
        if (answer := await self._send("GET", f"/api/v1{path}", token, None)).status != 200:
            raise RuntimeError(answer.head)

    async def next_view(self) -> bytes:
        """The data of the stream's next `game` event."""
        while True:
            if view := (await self._reader.readuntil(b"\n\n")).partition(b"event: game\ndata:")[2]:
                return view

    async def next_id(self) -> int:
        """The id of the stream's next event that has one."""
        while not (id := re.search(rb"\nid: (\d+)", await self._reader.readuntil(b"\n\n"))):
            pass
        return int(id[1])

    async def guests(self, count: int) -> list[str]:
        body = {"guest": True}
        return [(await self.call("POST", "/accounts", "", body))["token"] for _ in range(count)]

    async def session(self) -> str:
        body = {"guest": True, "session": True}
        head = (await self.attempt("POST", "/accounts", "sessionid=", body)).head.decode()
        return str(re.findall(r"sessionid=\w+", head)[0])

    async def _send(self, method: str, path: str, token: str, body: object) -> Answer:
        content = (
            body if isinstance(body, bytes) else json.dumps(body).encode() * (body is not None)
        )
        head = [f"{method} {path} HTTP/1.1", "Host: localhost"]
        if token.startswith("sessionid="):
            head += [f"Cookie: {token}; csrftoken={_CSRF}", f"X-CSRFToken: {_CSRF}"]
        elif token:
            head += [f"Authorization: Bearer {token}"]
        head += [f"X-Forwarded-For: {self._address}"] if self._address else []
        head += [f"Idempotency-Key: {uuid.uuid4()}"] if method == "POST" else []
        head += [f"Content-Length: {len(content)}", "", ""]
        if self._reader.at_eof():  # The server closes a connection that has long been idle.
            self.close()
            await self.open(self._url, self._address)
        self._writer.write("\r\n".join(head).encode() + content)
        answer = await self._reader.readuntil(b"\r\n\r\n")
        return Answer(int(answer[9:12]), answer, b"")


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

    async def move(self) -> float:
        """The seconds that the move took."""
        token, body = self.next_move()
        began = time.perf_counter()
        await self._wire.call("POST", f"{self.path}/moves", token, body)
        return time.perf_counter() - began


def percentiles(seconds: Sequence[float]) -> str:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return f"p50 {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms"
