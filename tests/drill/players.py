"""Friends who play game after game, retrying every call, and note what was acknowledged."""

import queue
import random
import time
import uuid
from collections.abc import Iterator
from typing import Any

import httpx

from games.engine.rulesets import RULESETS
from tests.drill.followers import Follower
from tests.harness.clients import Client, simple_move


class Stalled(Exception):
    """The service did not come back, or a game did not go on."""


class Player:
    def __init__(self, urls: list[str], rng: random.Random, patience: float) -> None:
        first = Client(urls[0]).sign_up(guest=True)
        self.id, self._rng, self._patience = first.id, rng, patience
        self.clients = [Client(url).use(first.token) for url in urls]

    def call(self, method: str, path: str, body: Any = None) -> httpx.Response:
        """Sent with one key to any web process, until one gives a definite answer."""
        key, give_up_at = uuid.uuid4().hex, time.monotonic() + self._patience
        while time.monotonic() < give_up_at:
            try:
                answer = self._rng.choice(self.clients).call(method, path, body, key)
            except httpx.TransportError:
                answer = None
            if answer is None or answer.status_code in (503, 504):
                time.sleep(0.2)
            elif answer.status_code >= 500:
                raise Stalled(f"{method} {path} got {answer.status_code}")
            # A kill seldom falls between a commit and its answer, so some are lost on purpose.
            elif method == "GET" or self._rng.random() > 0.05:
                return answer
        raise Stalled(f"no answer to {method} {path}")

    def ok(self, method: str, path: str, body: Any = None) -> Any:
        answer = self.call(method, path, body)
        if not answer.is_success:
            raise Stalled(f"{method} {path} got {answer.text}")
        return answer.json()


class Friends:
    def __init__(self, urls: list[str], seed: str, patience: float) -> None:
        self._rng, self._patience = random.Random(seed), patience
        self.players = [Player(urls, random.Random(f"{seed}/{n}"), patience) for n in range(3)]
        self.acknowledged: dict[str, list[tuple[int, str, list[str]]]] = {}
        self.heads: dict[str, set[str]] = {}
        self._public = [Client(url) for url in urls]
        self._followers: dict[str, list[Follower]] = {}
        self._prompt: dict[str, set[int]] = {}

    def play_a_game(self) -> None:
        rng = self._rng
        seats = rng.randint(2, 4)
        people = rng.sample(self.players, rng.randint(1, min(3, seats)))
        # In some games the first seat walks away, and the clock must finish for it.
        walks_away_at = rng.randrange(20) if rng.random() < 0.25 else None
        terms = {
            "ruleset": rng.choice(list(RULESETS)),
            "players": seats,
            "stake": 1,
            "bots": rng.choices(["easy", "medium", "master"], [6, 3, 1], k=seats - len(people)),
            "clock": {"turn_seconds": 5 if walks_away_at is None else 2, "missed_turns": 2},
        }
        for player in people:
            if player.ok("GET", "/me")["balance"] < 100:
                player.call("POST", "/me/refill")
        if min(player.ok("GET", "/me")["balance"] for player in people) < 100:
            terms["options"] = {"loss_cap": 1}
        game = people[0].ok("POST", "/games", terms)
        id, path = game["id"], f"/games/{game['id']}"
        self.acknowledged[id], self.heads[id] = [], set()
        for player in people[1:]:
            player.ok("POST", f"{path}/join")
        self._play(id, people, walks_away_at)

    def _play(self, id: str, people: list[Player], walks_away_at: int | None) -> None:
        """Each moves as soon as their own stream says so."""
        views, answered = queue.Queue[Any](), -1
        watching = [*((one.clients, seat) for seat, one in enumerate(people)), (self._public, None)]
        self._followers[id] = [Follower(clients, id, seat, views) for clients, seat in watching]
        self._prompt[id] = set(range(len(people))) - ({0} if walks_away_at is not None else set())
        while (game := self._next(views, id))["status"] != "finished":
            seat, count = game["turn"], game["move_count"]
            gone = seat == 0 and walks_away_at is not None and count >= walks_away_at
            if game["you"] and game["you"]["seat"] == seat and count > answered and not gone:
                answered = count
                self._move(game, people[seat], seat)
        for follower in self._followers[id]:
            follower.finish(self._patience)

    def faults(self) -> Iterator[str]:
        """What differs between what was acknowledged and what the service now holds."""
        held = set()
        for player in self.players:
            if player.ok("GET", "/me")["held"]:
                yield f"player {player.id} still has a hold"
            following = "/games?mine=true&limit=200"
            while following:
                page = player.ok("GET", following)
                held |= {game["id"] for game in page["results"]}
                # The link names the web process that answered, which is up by now.
                following = page["next"]
        for id in held ^ set(self.acknowledged):
            yield f"game {id} was {'never acknowledged' if id in held else 'lost'}"
        for id in held & set(self.acknowledged):
            answer = self.players[0].call("GET", f"/games/{id}/record")
            yield from (
                self._faults_of(id, answer.json())
                if answer.is_success
                else [f"game {id} did not end"]
            )

    def _faults_of(self, id: str, record: Any) -> Iterator[str]:
        moves = record["moves"]
        made = [(m["seat"], m["action"], m["cards"]) for m in moves if m["by"] == "player"]
        if made != self.acknowledged[id] or self.heads[id] - {m["hash"] for m in moves}:
            yield f"game {id} does not hold exactly the acknowledged moves"
        for move in moves:
            if move["by"] == "timeout" and move["seat"] in self._prompt[id]:
                yield f"a prompt player was timed out in game {id}: {move}"
        for follower in self._followers[id]:
            yield from follower.faults(record)

    def _move(self, game: Any, player: Player, seat: int) -> None:
        # With no version, so that only the key stands between a retry and a second move.
        move = simple_move(game)
        answer = player.call("POST", f"/games/{game['id']}/moves", move)
        if answer.is_success:
            self.acknowledged[game["id"]].append((seat, move["action"], move.get("cards", [])))
            self.heads[game["id"]].add(answer.json()["head"])

    def _next(self, views: queue.Queue, id: str) -> Any:
        try:
            return views.get(timeout=self._patience)
        except queue.Empty:
            raise Stalled(f"game {id} did not go on") from None
