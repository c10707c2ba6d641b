"""Long polls and streams.

Each call answers at once with what is new and notes what it has seen. The ASGI front waits and
calls again, so every event is authorised afresh and no thread waits.
"""

import json
import math
from typing import Annotated, Any, NamedTuple, TypeAlias
from uuid import UUID

from django.http import HttpResponse
from rest_framework import serializers

from accounts.models import Player
from games import models
from games.api.endpoint import GameEndpoint
from games.api.fields import InviteQuery, StreamQuery
from games.api.shown import Game
from games.models import Seat
from games.services import records
from tienlen_service.plumbing.http.answers import about, encode
from tienlen_service.plumbing.http.fields import validated
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.live.changes import (
    LONG_POLLS,
    STREAMS,
    SlotLimit,
    Topic,
    Wait,
    wait_of,
)
from tienlen_service.plumbing.problems import invalid

EVENT_STREAM = "text/event-stream"
Events: TypeAlias = Annotated[Any, about("Server-sent events, whose `data` is JSON.")]


class Watching(GameEndpoint):
    def watch(self, games: dict[UUID, int], kind: SlotLimit) -> None:
        """Be called again when one of these games, or the caller's access, changes."""
        wait, viewer = wait_of(self.request), self.viewer
        if wait is None:
            return
        wait.claim(kind, viewer.id if viewer else None, self.address)
        wait.seen = {Topic.of(models.Game, id): version for id, version in games.items()}
        wait.public = viewer is None and kind is STREAMS
        if viewer:
            wait.seen[Topic.of(Player, viewer.id)] = viewer.version

    @property
    def wait(self) -> Wait:
        return wait_of(self.request) or Wait(time_is_up=True)


class GameQuery(InviteQuery):
    after_version = serializers.IntegerField(min_value=0, max_value=2**31 - 1, required=False)
    wait = serializers.FloatField(
        min_value=0,
        max_value=30,
        default=0,
        help_text="Seconds to wait for the version to rise above `after_version`.",
    )

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if math.isnan(data["wait"]):
            raise invalid("wait", say("Give a number of seconds."))
        if data["wait"] and "after_version" not in data:
            raise invalid("after_version", say("`wait` needs this."))
        return data


class OneGame(Watching):
    @operation("get_game", scope=None, query=GameQuery, answer=Game, refusals=["not_found"])
    def get(self, id: UUID) -> Game | None:
        """Read a game as I may see it, or wait for it to change."""
        sitting, query = self.visible(id), self.query
        version = sitting.game.version
        if query["wait"] and version <= query["after_version"] and not self.wait.time_is_up:
            self.wait.seconds = query["wait"]
            self.watch({id: version}, LONG_POLLS)
            return None
        return self.show(sitting)


class GameCursor(NamedTuple):
    move: int
    version: int | None


class GameStream(Watching):
    @operation(
        "stream_game",
        scope=None,
        query=StreamQuery,
        answer=Events,
        media_type=EVENT_STREAM,
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> HttpResponse:
        """Follow a game, as server-sent events.

        `event: move` (a `Move`, with its number as `id:`) comes for each move after the
        `Last-Event-ID` header or `after_move`, or from now on. `event: game` (a `Game`) follows
        each change. The stream ends after a finished or cancelled game.
        """
        sitting = self.visible(id)
        game, last = sitting.game, sitting.state.move_count if sitting.dealt else 0
        sent = self.wait.cursor or GameCursor(self._resume_after(last), None)
        events = [
            f"id: {move.number}\n{_event('move', records.move_json(move))}"
            for move in records.moves_of(sitting, after=sent.move)
        ]
        if game.version != sent.version:
            events.append(_event("game", self.show(sitting)))
        if not game.has_ended:
            self.wait.cursor = GameCursor(max(sent.move, last), game.version)
            self.watch({id: game.version}, STREAMS)
        return _stream(events)

    def _resume_after(self, last: int) -> int:
        # A browser that reconnects sends its first URL again, so the header must win.
        header = self.request.headers.get("Last-Event-ID")
        given = validated(StreamQuery, {"after_move": header}) if header else self.query
        return int(given.get("after_move", last))


class MyCursor(NamedTuple):
    my_version: int
    games: dict[UUID, int]


class MyStream(Watching):
    @operation("stream_my_games", scope="read", answer=Events, media_type=EVENT_STREAM)
    def get(self) -> HttpResponse:
        """Follow all my games, as server-sent events.

        `event: game` (a `Game`) comes for each unfinished game that I sit at or am invited to,
        and then for every change to one of them.
        """
        me = self.player
        sent = self.wait.cursor or MyCursor(me.version, {})
        seats = Seat.objects.filter(player=me)
        live = dict(seats.filter(unfinished=True).values_list("game", "game__version"))
        changed = {id for id in {*live, *sent.games} if live.get(id) != sent.games.get(id)}
        if me.version != sent.my_version:
            # These may have begun and ended since the last look.
            new = seats.filter(stay__range=(sent.my_version + 1, me.version), unfinished=False)
            changed.update(new.values_list("game", flat=True))
        games = list(models.Game.objects.filter(id__in=changed).order_by("created_at"))
        for game in games:
            if game.has_ended:
                live.pop(game.id, None)
            elif game.id in live:
                live[game.id] = game.version
        self.wait.cursor = MyCursor(me.version, live)
        self.watch(live, STREAMS)
        return _stream([_event("game", shown) for shown in self.show_all(games)])


def _event(name: str, data: object) -> str:
    # ASCII only: some clients also split lines at Unicode's line separators.
    return f"event: {name}\ndata: {json.dumps(json.loads(encode(data)))}\n\n"


def _stream(events: list[str]) -> HttpResponse:
    # X-Accel-Buffering keeps nginx from holding events back.
    return HttpResponse("".join(events), EVENT_STREAM, headers={"X-Accel-Buffering": "no"})
