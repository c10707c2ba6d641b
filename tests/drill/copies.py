"""A client that keeps a copy of its account from the feed alone, and goes offline at random."""

import random
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import httpx

from tests.drill.players import Player
from tests.harness.clients import events_in

_A_WHOLE_GAME = ["game_started", "game_finished"]


class Copy:
    """All that it keeps between connections is the copy, and the id of the last event in it."""

    def __init__(self, player: Player, seed: str) -> None:
        self._player, self._rng = player, random.Random(seed)
        self._events: list[Any] = []
        self._games: dict[str, Any] = {}
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._follow, daemon=True)
        self._thread.start()

    def faults(self, patience: float) -> Iterator[str]:
        """Once play has stopped. The copy gets as long as `patience` to catch up."""
        events = self._all("/me/events?limit=200")
        games = {game["id"]: game for game in self._all("/games?mine=true&limit=200")}
        give_up_at = time.monotonic() + patience
        while self._events[: len(events)] != events and time.monotonic() < give_up_at:
            time.sleep(0.1)
        self._stopped.set()
        who = f"the copy of player {self._player.id}"
        if self._events != events:
            yield f"{who} does not hold exactly the feed's events"
        for id in games.keys() | self._games.keys():
            told = [event["type"] for event in events if event.get("game") == id]
            if [type for type in told if type != "table_waiting"] != _A_WHOLE_GAME:
                yield f"the feed of player {self._player.id} tells of game {id} as {told}"
            if _lasting(self._games.get(id)) != _lasting(games.get(id)):
                yield f"{who} differs from the service in game {id}"

    def _all(self, path: str) -> list[Any]:
        page = self._player.ok("GET", path)
        return page["results"] + (self._all(page["next"]) if page["next"] else [])

    def _follow(self) -> None:
        while not self._stopped.wait(self._rng.choice([0.2, 1, 5])):
            with suppress(httpx.TransportError):
                self._read()

    def _read(self) -> None:
        resume = {"Last-Event-ID": str(self._events[-1]["id"] if self._events else 0)}
        http = self._rng.choice(self._player.clients).http
        with http.stream("GET", "/me/stream", headers=resume, timeout=3) as answer:
            if answer.status_code == 410:
                # After a restore, which gave the events new ids.
                self._events, self._games = [], {}
            for event in events_in(answer.iter_lines()):
                if event.name == "game":
                    self._games[event.data["id"]] = event.data
                else:
                    self._events.append(event.data)
                # Even between a game and its notice.
                if self._rng.random() < 0.1:
                    return


def _lasting(game: Any) -> Any:
    return game and game | {"now": None}
