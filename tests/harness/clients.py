"""A player who calls the API."""

import json
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, Self

import httpx

from tests.harness.processes import eventually

PASSWORD = "một hai ba bốn năm"
# Never used, as all calls are plain HTTP, but it saves each client from loading certificates.
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Event(NamedTuple):
    name: str
    id: int | None
    data: Any


class Client:
    id: str
    username: str
    token: str

    def __init__(self, url: str, **options: Any) -> None:
        self.http = httpx.Client(
            base_url=f"{url}/api/v1",
            timeout=60,
            trust_env=False,
            verify=_NO_CERTIFICATES,
            **options,
        )

    def sign_up(self, **account: Any) -> Self:
        made = self.ok("POST", "/accounts", account)
        self.id, self.username = made["id"], made["username"]
        return self.use(made["token"])

    def use(self, token: str) -> Self:
        self.token = token
        self.http.headers["Authorization"] = f"Bearer {token}"
        return self

    def call(self, method: str, path: str, body: Any = None, key: str = "") -> httpx.Response:
        headers = {"Idempotency-Key": key} if key else {}
        content = None if body is None else json.dumps(body)
        return self.http.request(method, path, content=content, headers=headers)

    def ok(self, method: str, path: str, body: Any = None) -> Any:
        answer = self.call(method, path, body)
        assert answer.is_success, f"{method} {path}: {answer.status_code} {answer.text}"
        return answer.json() if answer.content else None

    def get(self, path: str) -> Any:
        return self.ok("GET", path)

    def post(self, path: str, /, **body: Any) -> Any:
        return self.ok("POST", path, body)

    def all(self, path: str) -> list[Any]:
        """Every page of a list."""
        page = self.get(path)
        return [*page["results"], *self.after(page)]

    def after(self, page: Any) -> list[Any]:
        # A link names the service's public address, which is not where a test reaches it.
        return self.all(page["next"].partition("/api/v1")[2]) if page["next"] else []

    def look(self, game: Any) -> Any:
        return self.get(f"/games/{game['id']}")

    def move(self, game: Any, **move: Any) -> Any:
        """With no move given, the first legal play, or a pass."""
        return self.post(f"/games/{game['id']}/moves", **(move or simple_move(self.look(game))))

    def play_out(self, game: Any, *, stall_seconds: float = 30) -> Any:
        """Make my moves until the game ends, waiting while others make theirs."""
        game = self.look(game)
        while game["status"] != "finished":
            if game["turn"] == game["you"]["seat"]:
                game = self.move(game, **simple_move(game))
            else:
                game = eventually(partial(self._newer, game), "the next move", stall_seconds)
        return game

    def _newer(self, game: Any) -> Any:
        now = self.get(f"/games/{game['id']}?after_version={game['version']}&wait=30")
        return now if now["version"] > game["version"] else None

    @contextmanager
    def stream(self, path: str, **headers: str) -> Iterator[Iterator[Event]]:
        with self.http.stream("GET", path, headers=headers) as answer:
            assert answer.status_code == 200, answer.read()
            yield events_in(answer.iter_lines())


def simple_move(game: Any) -> dict[str, Any]:
    plays = game["you"]["legal_plays"]
    return {"action": "play", "cards": plays[0]} if plays else {"action": "pass"}


def events_in(lines: Iterator[str]) -> Iterator[Event]:
    fields: dict[str, str] = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        elif "data" in fields:
            id = int(fields["id"]) if "id" in fields else None
            yield Event(fields["event"], id, json.loads(fields["data"]))
            fields = {}


def seat_players(players: list[Client], /, **terms: Any) -> Any:
    """A game that the first player opens and the others join, as the last of them sees it."""
    game = players[0].post("/games", **{"players": len(players)} | terms)
    code = game["invite_code"]
    for player in players[1:]:
        game = player.post(f"/games/{game['id']}/join", invite_code=code)
    return game


def play_together(players: list[Client], game: Any, moves: int = 1000) -> Any:
    """The players, listed by seat, make simple moves: that many, or until the game ends."""
    game = players[0].look(game)
    for _ in range(moves):
        if game["status"] == "active":
            game = players[game["turn"]].move(game)
    return game
