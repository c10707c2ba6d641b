"""Follows one account's stream: answers its invitations, and moves on its turns."""

import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import httpx

from games.bots.arena.match import PlayerError
from games.engine.notation import move_json
from games.engine.rulesets import DEFAULT_RULESET
from tienlen_client import ApiError, Client, errors, types
from tienlen_service.cli.bot.limits import PROGRAMS, Limits
from tienlen_service.cli.bot.movers import Command, Level

_SECONDS_TO_RETRY = 2
_SECONDS_TO_FILL = 120
"""After this, a table that is still open gives way to an invitation that finds no room."""


@dataclass
class _Table:
    game: types.Game
    moves: list[types.Move] = field(default_factory=list)
    since: float = field(default_factory=time.monotonic)


class Session:
    def __init__(
        self, client: Client, me: types.Me, mover: Level | Command, limits: Limits
    ) -> None:
        self._client, self._me, self._mover, self._limits = client, me, mover, limits
        self._hosts = {self._id_of(name) for name in limits.hosts or ()}
        self._tables: dict[str, _Table] = {}
        self._finished = 0
        self._cursor: int | None = None
        self._sought: str | None = None

    def run(self) -> None:
        """A new stream begins with every unfinished game, so after any failure it starts one."""
        _say(f"Playing as {self._me['username']}.")
        while self._games_left() or self._tables:
            try:
                self._follow()
            except errors.EventsExpired:
                self._cursor, self._tables = None, {}
            except (httpx.TransportError, ApiError) as error:
                if _is_refusal(error):
                    raise
                print(f"The service did not answer, so trying again: {error}", file=sys.stderr)
                time.sleep(_SECONDS_TO_RETRY)

    def _follow(self) -> None:
        if self._cursor is None:
            latest = self._client.list_events(latest=True, limit=1)
            self._cursor = next((event["id"] for event in latest), 0)
        for game in (
            *self._client.list_games(mine=True, status="open"),
            *self._client.list_games(mine=True, status="active"),
        ):
            self._note(game)
        self._seek()
        # With the events, a game that ends while the stream is down is still heard of.
        for name, data in self._client.stream_my_games(after_event=self._cursor):
            if name == "game":
                self._attend(data)
            elif name == "notice":
                self._cursor = data["id"]
                if data["type"] == "seat_lost":
                    self._tables.pop(data["game"], None)
            if not (self._games_left() or self._tables):
                return
            self._seek()

    def _attend(self, game: types.Game) -> None:
        invited = [seat["invited"]["id"] for seat in game["seats"] if seat["invited"]]
        if game["status"] == "open" and self._me["id"] in invited:
            if game["id"] not in self._tables:
                self._answer(game)
        elif not (you := game["you"]) or game["status"] == "cancelled":
            self._tables.pop(game["id"], None)
        elif not (result := game["result"]):
            table = self._note(game)
            if game["turn"] == you["seat"]:
                self._move(table, you["seat"])
        elif game["id"] in self._tables:
            self._mover.finish(game, self._moves_of(self._note(game)))
            del self._tables[game["id"]]
            self._finished += 1
            change = game["seats"][you["seat"]]["rating_change"]
            rating = "" if change is None else f", rating {change:+}"
            _say(f"{game['id']}: place {result['places'][you['seat']]}{rating}")

    def _note(self, game: types.Game) -> _Table:
        table = self._tables.setdefault(game["id"], _Table(game))
        table.game = game
        return table

    def _move(self, table: _Table, seat: int) -> None:
        id = table.game["id"]
        try:
            move = self._mover.move(table.game, seat, self._moves_of(table))
            # If the game has moved on meanwhile, the stream brings it.
            with suppress(errors.StaleVersion, errors.GameOver):
                self._client.make_move(id, **move_json(move), version=table.game["version"])
        except PlayerError as error:
            raise PlayerError(f"game {id}: the player {error}") from None
        except ApiError as error:
            if _is_refusal(error):
                raise PlayerError(
                    f"game {id}: a move was refused ({error.code}): {error}"
                ) from None
            raise

    def _moves_of(self, table: _Table) -> list[types.Move]:
        known, count = len(table.moves), table.game["move_count"]
        if known < count:
            table.moves += list(self._client.list_moves(table.game["id"], after_move=known))
        return table.moves[:count]

    def _answer(self, game: types.Game) -> None:
        if objection := self._objection_to(game) or self._join(game["id"]):
            self._leave(game["id"])
        outcome = f"declined: {objection}" if objection else "accepted"
        _say(f"{game['id']}: {outcome}")

    def _objection_to(self, game: types.Game) -> str | None:
        if self._hosts and game["creator"] not in self._hosts:
            return "its host is not named by --from"
        return self._limits.objection_to(game)

    def _join(self, id: str) -> str | None:
        """Returns why it could not."""
        if not self._make_room():
            return "it has as many games as it takes"
        try:
            self._note(self._client.join_game(id))
        except ApiError as error:
            if not _is_refusal(error):
                raise
            return str(error)
        return None

    def _make_room(self) -> bool:
        def has_room() -> bool:
            return len(self._tables) < min(self._limits.games, self._games_left())

        for id, table in list(self._tables.items()):
            has_stalled = time.monotonic() - table.since > _SECONDS_TO_FILL
            if not has_room() and table.game["status"] == "open" and has_stalled:
                self._leave(id)
                del self._tables[id]
        return has_room()

    def _leave(self, id: str) -> None:
        with suppress(errors.NotOpen, errors.NotSeated, errors.NotFound):
            self._client.leave_game(id)

    def _seek(self) -> None:
        """It plays on while its other tables fill, as they may never."""
        limits, games = self._limits, [table.game for table in self._tables.values()]
        if not limits.seek or len(games) >= min(limits.games, self._games_left()):
            return
        if self._sought in self._tables or any(game["status"] != "open" for game in games):
            return
        terms: Any = {
            "ruleset": (limits.rulesets or [DEFAULT_RULESET])[0],
            "players": limits.players,
        }
        if limits.seek == PROGRAMS:
            sought = self._client.quick_join(**terms)
        else:
            bots = [limits.seek] * (limits.players - 1)
            sought = self._client.open_table(**terms | {"bots": bots})
        self._sought = self._note(sought).game["id"]

    def _games_left(self) -> int:
        return max(0, (self._limits.stop_after or sys.maxsize) - self._finished)

    def _id_of(self, username: str) -> str:
        try:
            return self._client.get_player(username)["id"]
        except (errors.NotFound, ValueError):
            raise PlayerError(f"--from: no player is called {username!r}.") from None


def _is_refusal(error: Exception) -> bool:
    """True if trying again would be of no use."""
    return isinstance(error, ApiError) and error.status < 500 and error.status not in (408, 429)


def _say(line: str) -> None:
    print(line, flush=True)
