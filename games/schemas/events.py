"""A game's changes as server-sent events, worked out once for all who follow it."""

import codecs
import json
from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from accounts.models import Player
from games import models
from games.schemas import game as shown
from games.schemas.game import Game
from games.services import records, sittings
from games.services.sittings import Sitting
from tienlen_service.plumbing.http.answers import encode
from tienlen_service.plumbing.live.changes import Update, Wait
from tienlen_service.plumbing.live.hints import Topic

_ENDED = (models.Game.Status.FINISHED, models.Game.Status.CANCELLED)


def _escape(error: Any) -> tuple[str, int]:
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error("json", _escape)


def event(name: str, data: object, id: int | None = None) -> bytes:
    # ASCII only: some clients also split lines at Unicode's line separators.
    number = "" if id is None else f"id: {id}\n"
    return f"{number}event: {name}\ndata: {encode(data).decode()}\n\n".encode("ascii", "json")


def move_event(move: models.Move) -> bytes:
    return event("move", records.move_json(move), move.number)


def game_event(game: Game) -> bytes:
    """The last one has an id, so that a browser that comes back can be told that it has all."""
    return event("game", game, game.move_count + 1 if game.status in _ENDED else None)


def shown_to_all(sitting: Sitting) -> Game:
    """Worked out once for a move's answer and its events."""
    if not isinstance(sitting.shown, Game):
        sitting.shown = shown.to_spectators(sitting)
    return sitting.shown


class Place(NamedTuple):
    """What a viewer's access rests on. When it changes, the view must judge it again."""

    invite_code: str
    joined: bool | None
    """None with no seat."""

    @classmethod
    def of(cls, sitting: Sitting, viewer: Player | None) -> "Place":
        seat = sitting.seat_for(viewer)
        return cls(sitting.game.invite_code, seat.joined if seat else None)


class Public(NamedTuple):
    version: int
    move_count: int
    ended: bool
    moves: list[bytes]
    """The last few."""
    game: bytes
    place: Place


class Own(NamedTuple):
    """What one seat alone may see."""

    game: Game
    place: Place
    player: Topic
    player_version: int

    def is_current(self, wait: Wait) -> bool:
        """False if the player's access may have ended, even before that is announced."""
        return wait.seen.get(self.player) == self.player_version


class _Feed:
    table = models.Game._meta.db_table

    def read(self, row: UUID, since: int) -> Update:
        sitting = sittings.load(row)
        # Every move raises the version, so no more than this many are new.
        after = max(0, sitting.move_count - (sitting.game.version - since))
        return _update(sitting, records.moves_of(sitting, after=after))

    def from_source(self, source: Sitting) -> Update:
        return _update(source, source.made)


def _update(sitting: Sitting, moves: Sequence[models.Move]) -> Update:
    game, to_all = sitting.game, shown_to_all(sitting)
    public = Public(
        game.version,
        to_all.move_count,
        game.has_ended,
        [move_event(move) for move in moves],
        game_event(to_all),
        Place(game.invite_code, None),
    )
    private: dict[UUID | None, Own] = {
        player.id: Own(
            shown.to_seat(to_all, sitting, seat),
            Place(game.invite_code, seat.joined),
            Topic.of(Player, player.id),
            player.version,
        )
        for seat in sitting.seats
        if (player := seat.player)
    }
    return Update(game.version, public, private)


class GameCursor(NamedTuple):
    move: int
    version: int | None
    place: Place | None
    message: int | None
    site: str


class _OneGame(_Feed):
    def events(self, wait: Wait, topic: Topic, public: Public, own: Own | None) -> bytes | None:
        sent: GameCursor = wait.cursor
        unsent = max(0, public.move_count - sent.move)
        if unsent > len(public.moves) or (own or public).place != sent.place:
            return None
        # Table talk must be up to date before the stream ends.
        if own and (not own.is_current(wait) or (public.ended and sent.message is not None)):
            return None
        wait.cursor = GameCursor(sent.move + unsent, public.version, *sent[2:])
        wait.seen[topic] = public.version
        if public.ended:
            wait.seen = {}
        moves = public.moves[len(public.moves) - unsent :]
        return b"".join(
            [*moves, game_event(shown.at_site(own.game, sent.site)) if own else public.game]
        )


class MyCursor(NamedTuple):
    my_version: int
    games: dict[UUID, int]
    event: int | None
    site: str


class _MyGames(_Feed):
    def events(self, wait: Wait, topic: Topic, public: Public, own: Own | None) -> bytes | None:
        sent: MyCursor = wait.cursor
        if public.ended or not (own and own.is_current(wait)):
            return None
        wait.seen[topic] = sent.games[own.game.id] = public.version
        return event("game", shown.at_site(own.game, sent.site))


ONE_GAME, MY_GAMES = _OneGame(), _MyGames()
