"""A club that holds tournament after tournament, and notes what was acknowledged."""

import random
import time
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from tests.drill.players import Player, Stalled
from tests.harness.clients import simple_move
from tests.harness.services import Service

MEMBERS = 5


class Club:
    def __init__(self, urls: list[str], seed: str, patience: float) -> None:
        self._rng, self._patience = random.Random(seed), patience
        self._organiser, *self._members = (
            Player(urls, random.Random(f"{seed}/{n}"), patience) for n in range(1 + MEMBERS)
        )
        self.entrants: dict[str, list[Player]] = {}
        self._cancelled: set[str] = set()
        self._chips = self._chips_to_hand()

    def hold_a_tournament(self) -> None:
        """After the first, some start by the clock, have a no-show, or are called off."""
        rng = self._rng
        scheduled, no_show, called_off = (rng.random() < 0.3 and bool(self.entrants) for _ in "123")
        if not (id := self._open(scheduled=scheduled, turn_seconds=2 if no_show else 600)):
            return
        path, entrants = f"/tournaments/{id}", self.entrants.setdefault(id, [])
        # A fault may last until after the start.
        for member in rng.sample(self._members, rng.randint(3, MEMBERS)):
            if member.call("POST", f"{path}/join").is_success:
                entrants.append(member)
        if not (scheduled or called_off):
            self._start(path, entrants)
        if called_off:
            time.sleep(rng.uniform(0, 3))
        if len(entrants) < 2 or (
            called_off and self._organiser.call("POST", f"{path}/cancel").is_success
        ):
            self._cancelled.add(id)
        self._play(path, entrants[no_show:])

    def faults(self, service: Service) -> Iterator[str]:
        """What differs between what was acknowledged and what the service now holds."""
        held = {each["id"]: each for each in _all(self._organiser, "/tournaments?mine=true")}
        for id in held.keys() ^ self.entrants.keys():
            yield f"tournament {id} was {'never acknowledged' if id in held else 'lost'}"
        ledgers = {member.id: _all(member, "/me/ledger") for member in self._members}
        for id in held.keys() & self.entrants.keys():
            faults = [*self._faults_of(held[id], ledgers), *self._record_faults(held[id], service)]
            yield from (f"tournament {id} {fault}" for fault in faults)
        if (chips := self._chips_to_hand()) != self._chips:
            yield f"the club had {self._chips} chips to hand, and has {chips}"

    def _start(self, path: str, entrants: list[Player]) -> None:
        """It needs every entrant to be present, and a fault can outlast their presence."""
        give_up_at = time.monotonic() + self._patience
        while not (answer := self._organiser.call("POST", f"{path}/start")).is_success:
            if answer.json()["code"] != "entrants_absent" or time.monotonic() > give_up_at:
                raise Stalled(f"POST {path}/start got {answer.text}")
            for entrant in entrants:
                entrant.ok("GET", path)

    def _open(self, *, scheduled: bool, turn_seconds: int) -> str | None:
        rng, soon = self._rng, datetime.now(UTC) + timedelta(seconds=4)
        clock = {"turn_seconds": turn_seconds, "missed_turns": 1}
        body = {
            "name": f"Giải số {len(self.entrants)}",
            "terms": {"players": rng.randint(2, 4), "clock": clock},
            "rounds": 2,
            "games_per_round": rng.randint(1, 2),
            "entry_fee": rng.randint(1, 7),
            "starts_at": soon.isoformat() if scheduled else None,
            "bot": "easy",
        }
        answer = self._organiser.call("POST", "/tournaments", body)
        if answer.is_success:
            return answer.json()["id"]
        if "starts_at" in answer.json().get("errors", ()):
            return None
        raise Stalled(f"POST /tournaments got {answer.text}")

    def _play(self, path: str, present: list[Player]) -> None:
        """As any client of `/me/turns` would, but resigning soon, so that rounds are many."""
        seen, changed_at = None, time.monotonic()
        while (now := self._organiser.ok("GET", path))["status"] in ("open", "active"):
            turns = [(one, game) for one in present for game in _all(one, "/me/turns")]
            for player, game in turns:
                move = simple_move(game) if self._rng.random() < 0.7 else {"action": "resign"}
                player.call("POST", f"/games/{game['id']}/moves", move)
            if now["version"] != seen:
                seen, changed_at = now["version"], time.monotonic()
            elif time.monotonic() > changed_at + self._patience:
                raise Stalled(f"tournament {now['id']} did not go on")
            time.sleep(0 if turns else 0.3)
        # Those of a tournament that was called off.
        for member in self._members:
            for game in _all(member, "/games?mine=true&status=active"):
                member.call("POST", f"/games/{game['id']}/moves", {"action": "resign"})

    def _faults_of(self, tournament: Any, ledgers: dict[str, list[Any]]) -> Iterator[str]:
        id, fee = tournament["id"], tournament["entry_fee"]
        if tournament["status"] != ("cancelled" if id in self._cancelled else "finished"):
            yield f"is {tournament['status']}"
        standings = _all(self._organiser, f"/tournaments/{id}/standings")
        prizes = {row["player"]["id"]: row["prize"] for row in standings}
        if prizes.keys() != {entrant.id for entrant in self.entrants[id]}:
            yield "does not have exactly the acknowledged entrants"
        for member, ledger in ledgers.items():
            due = [("hold", -fee), ("release", fee)] if member in prizes else []
            if member in prizes and id not in self._cancelled:
                due += [("payment", amount) for amount in (-fee, prizes[member]) if amount]
            found = [(row["kind"], row["amount"]) for row in ledger if row["tournament"] == id]
            if Counter(found) != Counter(due):
                yield f"left {found} in the ledger of {member}, not {due}"

    def _record_faults(self, tournament: Any, service: Service) -> Iterator[str]:
        if tournament["status"] == "finished":
            file, path = service.folder / "tournament.json", f"/tournaments/{tournament['id']}"
            file.write_bytes(self._organiser.call("GET", f"{path}/record").content)
            ran = service.run("verify", file, "--commitment", tournament["commitment"])
            if ran.returncode:
                yield f"does not verify: {ran.stdout}{ran.stderr}"

    def _chips_to_hand(self) -> int:
        return sum(member.ok("GET", "/me")["balance"] for member in self._members)


def _all(player: Player, path: str) -> list[Any]:
    """Every page of a list."""
    page = player.ok("GET", path)
    found = page["results"]
    while page["next"]:
        page = player.ok("GET", page["next"].partition("/api/v1")[2])
        found += page["results"]
    return found
