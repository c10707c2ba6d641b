"""A client's stream of one game, resumed after every fault, and all that it was told."""

import queue
import random
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import httpx

from tests.harness.clients import Client, events_in


class Follower:
    def __init__(self, clients: list[Client], game: str, seat: int | None, views: queue.Queue):
        """`seat` is None for a spectator. Each view also goes to `views`."""
        self._game, self._seat, self._views = game, seat, views
        self._moves: list[Any] = []
        self._seen: list[Any] = []
        self._stopped = False
        self._thread = threading.Thread(target=self._follow, args=[clients], daemon=True)
        self._thread.start()

    def finish(self, seconds: float) -> None:
        self._thread.join(seconds)
        self._stopped = True

    def faults(self, record: Any) -> Iterator[str]:
        who = f"the stream of game {self._game} for seat {self._seat}"
        if self._moves != record["moves"] or self._seen[-1]["status"] != "finished":
            yield f"{who} did not bring exactly the record's moves"
        versions = [view["version"] for view in self._seen]
        if versions != sorted(versions):
            yield f"{who} went back in time"
        if not all(self._is_true(view, record) for view in self._seen if view["status"] != "open"):
            yield f"{who} showed what the record does not bear out"

    def _is_true(self, view: Any, record: Any) -> bool:
        made = record["moves"][: view["move_count"]]
        if made and view["head"] != made[-1]["hash"]:
            return False
        if self._seat is None:
            return view["you"] is None
        played = {card for move in made if move["seat"] == self._seat for card in move["cards"]}
        return set(view["you"]["hand"]) == set(record["hands"][self._seat]) - played

    def _follow(self, clients: list[Client]) -> None:
        while not self._stopped:
            with suppress(httpx.TransportError):
                self._read(random.choice(clients))
            if self._seen and self._seen[-1]["status"] == "finished":
                return
            time.sleep(0.2)

    def _read(self, client: Client) -> None:
        resume = {"Last-Event-ID": str(len(self._moves))}
        with client.http.stream("GET", f"/games/{self._game}/stream", headers=resume) as answer:
            for event in events_in(answer.iter_lines()):
                if event.name == "move":
                    self._moves.append(event.data)
                else:
                    self._seen.append(event.data)
                    self._views.put(event.data)
