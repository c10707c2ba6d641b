"""Long polls and event streams.

A view answers at once with what is new, and records the versions it has seen. The ASGI front does
the waiting, and calls the view again when the caller's access may have changed. Other changes are
rendered by `games.schemas.events`.
"""

from uuid import UUID

from django.http import HttpResponse

from accounts.notices.models import Notice
from accounts.notices.schemas.events import event_of
from accounts.notices.services import feed
from games import models
from games.models import Seat
from games.schemas import events
from games.schemas.events import GameCursor, MyCursor
from games.schemas.fields import StreamQuery
from games.schemas.game import Game
from games.schemas.play import Events, GameQuery, GameStreamQuery, MyStreamQuery
from games.services import records, sittings
from games.talk.schemas import said_after
from games.views.base import GameEndpoint
from tienlen_service.plumbing.http.fields import validated
from tienlen_service.plumbing.http.links import site_of
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.live.changes import STREAMS
from tienlen_service.plumbing.live.hints import Topic

EVENT_STREAM = "text/event-stream"
_EVENTS_AT_ONCE = 100
_ENDINGS = (Notice.Type.GAME_FINISHED, Notice.Type.GAME_CANCELLED)


class OneGame(GameEndpoint):
    @operation("get_game", scope=None, query=GameQuery, answer=Game, refusals=["not_found"])
    def get(self, id: UUID) -> Game | None:
        """Read a game as I may see it, or wait for it to change."""
        sitting = self.visible(id)
        version = sitting.game.version
        is_new = version > self.query.get("after_version", -1)
        if not is_new and self.long_poll(Topic.of(models.Game, id), version):
            return None
        return self.show(sitting)


class GameStream(GameEndpoint):
    @operation(
        "stream_game",
        scope=None,
        query=GameStreamQuery,
        answer=Events,
        media_type=EVENT_STREAM,
        refusals=["not_found"],
        other_answers=[(204, None)],
    )
    def get(self, id: UUID) -> HttpResponse:
        """Follow a game, as server-sent events.

        `event: move` (a `Move`, with its number as `id:`) comes for each move after the
        `Last-Event-ID` header or `after_move`, or from now on. `event: game` (a `Game`) follows
        each change. The stream ends after a finished or cancelled game. That last event has an
        `id:` too, and coming back with it gets a 204, which stops an `EventSource`.
        """
        sitting = self.visible(id)
        game, last = sitting.game, sitting.move_count
        sent = self.wait.cursor or self._first_cursor(last)
        said = said_after(sitting, self.viewer.id if self.viewer else None, sent.message)
        new = [events.move_event(move) for move in records.moves_of(sitting, after=sent.move)]
        new += [events.event("message", message) for message in said.messages]
        returning = not self.wait.resumed and "Last-Event-ID" in self.request.headers
        if game.has_ended and returning and sent.move > last:
            return HttpResponse(status=204)
        if game.version != sent.version:
            new.append(events.game_event(self.show(sitting)))
        if not game.has_ended:
            seen = {Topic.of(models.Game, id): game.version, **said.seen}
            self.watch(seen, STREAMS, events.ONE_GAME)
            self.wait.cursor = sent._replace(
                move=max(sent.move, last),
                version=game.version,
                place=events.Place.of(sitting, self.viewer),
                message=None if sent.message is None else said.last,
            )
        return _stream(new)

    def _first_cursor(self, last: int) -> GameCursor:
        # A browser that reconnects sends its first URL again, so the header must win.
        header = self.request.headers.get("Last-Event-ID")
        given = validated(StreamQuery, {"after_move": header}) if header else self.query
        move, message = given.get("after_move", last), self.query.get("after_message")
        return GameCursor(move, None, None, message, site_of(self.request))


class MyStream(GameEndpoint):
    @operation(
        "stream_my_games",
        scope="read",
        query=MyStreamQuery,
        answer=Events,
        media_type=EVENT_STREAM,
        refusals=[feed.EVENTS_EXPIRED],
    )
    def get(self) -> HttpResponse:
        """Follow all my games, as server-sent events.

        `event: game` (a `Game`) comes for each unfinished game that I sit at or am invited to,
        and then for every change to one of them.

        With `after_event` or the `Last-Event-ID` header, `event: notice` (an `Event`, with its
        `id:`) comes for each event after that one. The final `game` comes before a notice that
        says that it has ended.
        """
        me = self.player
        sent = self.wait.cursor or MyCursor(me.version, {}, self._after(), site_of(self.request))
        news = (
            None
            if sent.event is None
            else feed.read(me.id, after=sent.event, limit=_EVENTS_AT_ONCE)
        )
        told = news.events if news else {}
        mine = Seat.objects.filter(player=me, unfinished=True)
        live = dict(mine.values_list("game", "game__version"))
        if left_out := self.query.get("except_game"):
            live.pop(left_out, None)
        changed = {id for id in {*live, *sent.games} if live.get(id) != sent.games.get(id)}
        changed.update(row.game for row in told.values() if row.type in _ENDINGS)
        if me.version != sent.my_version:
            # These may have begun and ended since the last look.
            since = sent.my_version + 1, me.version
            new = Seat.objects.filter(player=me, seated_at_version__range=since, unfinished=False)
            changed.update(new.values_list("game", flat=True))
        tables = sorted(map(sittings.load, changed), key=lambda sitting: sitting.game.created_at)
        for game in (sitting.game for sitting in tables):
            if game.has_ended:
                live.pop(game.id, None)
            elif game.id in live:
                live[game.id] = game.version
        self.wait.cursor = MyCursor(me.version, live, news.cursor if news else None, sent.site)
        seen = {Topic.of(models.Game, id): version for id, version in live.items()}
        self.watch(seen | ({news.topic: news.version} if news else {}), STREAMS, events.MY_GAMES)
        # Games first, so that a client that has stored an id has all that goes with it.
        games = [events.event("game", shown) for shown in self.show_readable(tables)]
        notices = [events.event("notice", event_of(id, row), id) for id, row in told.items()]
        return _stream(games + notices)

    def _after(self) -> int | None:
        header = self.request.headers.get("Last-Event-ID")
        given = validated(MyStreamQuery, {"after_event": header}) if header else self.query
        return given.get("after_event")


def _stream(new: list[bytes]) -> HttpResponse:
    # X-Accel-Buffering keeps nginx from holding events back.
    return HttpResponse(b"".join(new), EVENT_STREAM, headers={"X-Accel-Buffering": "no"})
