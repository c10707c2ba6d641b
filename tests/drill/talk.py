"""Friends who talk and go on holiday at one slow table, and note what was acknowledged."""

import random
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from tests.drill.players import Player, Stalled
from tests.harness.clients import simple_move

TURN = timedelta(days=1)
# The service refuses a player's 366th holiday in a year.
MOST_HOLIDAYS = 300


class Correspondents:
    def __init__(self, urls: list[str], seed: str, patience: float) -> None:
        self._rng = random.Random(seed)
        self.players = [Player(urls, random.Random(f"{seed}/{n}"), patience) for n in range(2)]
        terms = {"players": 2, "clock": {"turn_seconds": TURN.total_seconds()}}
        self._path = f"/games/{self.players[0].ok('POST', '/games', terms)['id']}"
        self.players[1].ok("POST", f"{self._path}/join")
        self.said: list[Any] = []
        self._heard: list[Any] = []
        self._away: list[str | None] = [None, None]
        self.holidays = 0

    def go_on(self) -> None:
        """A message, and perhaps a change of holiday or a move."""
        seat = self._rng.randrange(2)
        text = f"Tin số {len(self.said)}"
        self.said.append(self.players[seat].ok("POST", f"{self._path}/messages", {"text": text}))
        self._heard += self._messages_after(self._heard[-1]["id"] if self._heard else 0)
        if self._rng.random() < 0.3 and self.holidays < MOST_HOLIDAYS:
            self._change_holiday(seat)
        if self._rng.random() < 0.2:
            self._move()
        for fault in self._clock_faults():
            raise Stalled(fault)
        time.sleep(0.2)

    def faults(self) -> Iterator[str]:
        """What differs between what was acknowledged and what the service now holds."""
        if not self.said == self._heard == self._messages_after(0):
            yield "the talk does not hold exactly the acknowledged messages"
        yield from self._clock_faults()

    def _messages_after(self, id: int) -> list[Any]:
        found = self.players[0].ok("GET", f"{self._path}/messages?after_message={id}")
        messages = found["results"]
        return messages + (self._messages_after(messages[-1]["id"]) if found["next"] else [])

    def _change_holiday(self, seat: int) -> None:
        if self._away[seat] and self._rng.random() < 0.7:
            me = self.players[seat].ok("DELETE", "/me/holiday")
        else:
            until = datetime.now(UTC) + timedelta(days=self._rng.randint(2, 9))
            me = self.players[seat].ok("PUT", "/me/holiday", {"until": until.isoformat()})
            self.holidays += 1
        self._away[seat] = me["holiday"]["until"]

    def _move(self) -> None:
        game = self.players[0].ok("GET", self._path)
        if game["status"] == "finished":
            rematch = [player.ok("POST", f"{self._path}/rematch") for player in self.players]
            self._path = f"/games/{rematch[0]['id']}"
        else:
            player = self.players[game["turn"]]
            player.ok("POST", f"{self._path}/moves", simple_move(player.ok("GET", self._path)))

    def _clock_faults(self) -> Iterator[str]:
        game = self.players[0].ok("GET", self._path)
        if game["status"] != "active":
            return
        if [seat["away_until"] for seat in game["seats"]] != self._away:
            yield f"game {game['id']} does not show the acknowledged holidays"
        runs_from = self._away[game["turn"]] or game["now"]
        left = datetime.fromisoformat(game["deadline"]) - datetime.fromisoformat(runs_from)
        # A run is over within an hour, and any holiday lasts for days.
        if abs(left - TURN) > timedelta(hours=1):
            yield f"game {game['id']} has a deadline that does not fit its holidays"
