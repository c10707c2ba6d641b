"""The statements of an ordinary move, written out. Everything else uses the ORM.

The ORM takes longer to build one of these than the database takes to run it. They all go by a
key, so PostgreSQL may keep their plans: a kept plan for "due before $1" would read a whole table.
"""

import threading
from collections.abc import Callable, Sequence
from datetime import UTC, timedelta
from typing import Any, Generic, TypeVar
from uuid import UUID

import msgspec
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Model
from psycopg.pq import Format
from psycopg.types.json import Jsonb, set_json_loads

from accounts.models import IdempotencyKey, Player, Token
from games.models import Game, Move, Seat
from tienlen_service.plumbing.db.transactions import on_sqlite

M = TypeVar("M", bound=Model)

# For the kinds of field that SQLite does not give as a model holds them. psycopg needs none.
_FROM_SQLITE: dict[str, Callable[[Any], Any]] = {
    "JSONField": msgspec.json.decode,
    "UUIDField": UUID,
    "DateTimeField": lambda moment: moment.replace(tzinfo=UTC),
    "DurationField": lambda count: timedelta(microseconds=count),
}
_CONVERTERS = _FROM_SQLITE if on_sqlite() else {}
_thread = threading.local()


class _Columns(Generic[M]):
    """A model's columns, in its own order. Those left out of `only` are read if they are used."""

    def __init__(self, model: type[M], *, only: Sequence[str] = (), but: str = "") -> None:
        self._model, self._table = model, model._meta.db_table
        fields: list[Any] = [field for field in model._meta.concrete_fields if field.name != but]
        self._fields = [field for field in fields if not only or field.attname in only]
        self._names = [field.attname for field in self._fields]
        kinds = [getattr(f, "target_field", f).get_internal_type() for f in self._fields]
        self._converters = [(n, _CONVERTERS[k]) for n, k in enumerate(kinds) if k in _CONVERTERS]

    def __len__(self) -> int:
        return len(self._fields)

    def __str__(self) -> str:
        return self.each(f"{self._table}.{{}}")

    def each(self, pattern: str) -> str:
        return ", ".join(pattern.format(f'"{field.column}"') for field in self._fields)

    def insert(self) -> str:
        return f"INSERT INTO {self._table} ({self.each('{}')}) VALUES ({self.each('%s')})"

    def read(self, row: Sequence[Any]) -> M:
        values = list(row)
        for index, convert in self._converters:
            if values[index] is not None:
                values[index] = convert(values[index])
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)

    def values(self, instance: M) -> list[Any]:
        values = [getattr(instance, name) for name in self._names]
        if on_sqlite():
            db = connections[DEFAULT_DB_ALIAS]
            return [f.get_db_prep_save(v, db) for f, v in zip(self._fields, values, strict=True)]
        # psycopg takes all else as a model holds it.
        return [Jsonb(v, msgspec.json.encode) if isinstance(v, dict) else v for v in values]


TURN_FIELDS = (
    *("version", "snapshot", "head", "moved_at"),
    *("waiting_for_id", "turn_started_at", "deadline", "reminders_sent", "due_at"),
)
"""What an ordinary move changes in its game."""
# Enough to show a seat, to run its clock, and to know whether its player takes notices.
_SEATED_FIELDS = (
    *("id", "username", "guest", "is_active", "version", "away_until", "present_until"),
    *("came_back", "email_confirmed", "notify_by_email", "has_webhooks", "has_push", "program"),
)

_SESSION, _TOKEN, _PLAYER = _Columns(Session), _Columns(Token), _Columns(Player)
_GAME, _TURN, _MOVE = _Columns(Game), _Columns(Game, only=TURN_FIELDS), _Columns(Move)
_SEAT, _SEATED = _Columns(Seat), _Columns(Player, only=_SEATED_FIELDS)
_NEW_KEY, _NEW_MOVE = _Columns(IdempotencyKey), _Columns(Move, but="id")

_READ_SESSION = f"""SELECT {_SESSION}, {_PLAYER} FROM django_session
    LEFT JOIN accounts_player ON accounts_player.id = %s WHERE session_key = %s"""
_READ_TOKEN = f"""SELECT {_TOKEN}, {_PLAYER} FROM accounts_token
    JOIN accounts_player ON accounts_player.id = player_id WHERE digest = %s"""
_READ_GAME = f"SELECT {_GAME} FROM games_game WHERE id = %s"
# On SQLite, a transaction that writes has the whole database.
_LOCK_GAME = _READ_GAME if on_sqlite() else f"{_READ_GAME} FOR NO KEY UPDATE"
_READ_SEATS = f"""SELECT {_SEAT}, {_SEATED} FROM games_seat
    LEFT JOIN accounts_player ON accounts_player.id = player_id
    WHERE game_id = %s ORDER BY number"""
_READ_MOVES = f"""SELECT {_MOVE} FROM games_move
    WHERE game_id = %s AND number > %s AND number <= %s ORDER BY number"""
_ADD_KEY, _ADD_MOVE = _NEW_KEY.insert(), _NEW_MOVE.insert()
_SAVE_TURN = f"UPDATE games_game SET {_TURN.each('{} = %s')} WHERE id = %s"
_SAVE_MOVE = f"WITH move AS ({_ADD_MOVE}) {_SAVE_TURN}"


def read_session(key: str | None, player_id: UUID | None) -> tuple[Session | None, Player | None]:
    """With that player, who need not be the session's, in the same round trip."""
    for row in _execute(_READ_SESSION, player_id and player_id.hex, key):
        session, player = row[: len(_SESSION)], row[len(_SESSION) :]
        return _SESSION.read(session), _PLAYER.read(player) if any(player) else None
    return None, None


def read_token(digest: str) -> Token | None:
    for row in _execute(_READ_TOKEN, digest):
        token = _TOKEN.read(row[: len(_TOKEN)])
        token.player = _PLAYER.read(row[len(_TOKEN) :])
        return token
    return None


def add_key(key: IdempotencyKey) -> None:
    _execute(_ADD_KEY, *_NEW_KEY.values(key))


def read_game(id: UUID, *, lock: bool) -> Game | None:
    return next(map(_GAME.read, _execute(_LOCK_GAME if lock else _READ_GAME, id.hex)), None)


def read_seats(game_id: UUID) -> list[Seat]:
    """Apart from the game: after a wait for its lock, joined rows would be out of date."""
    seats = []
    for row in _execute(_READ_SEATS, game_id.hex):
        seats.append(seat := _SEAT.read(row[: len(_SEAT)]))
        if seat.player_id:
            seat.player = _SEATED.read(row[len(_SEAT) :])
    return seats


def read_moves(game_id: UUID, *, after: int, up_to: int) -> list[Move]:
    return [_MOVE.read(row) for row in _execute(_READ_MOVES, game_id.hex, after, up_to)]


def save_move(game: Game, move: Move) -> None:
    """Adds the move and writes the game's `TURN_FIELDS`, on PostgreSQL in one round trip."""
    new, turn = _NEW_MOVE.values(move), [*_TURN.values(game), game.id.hex]
    if on_sqlite():
        _execute(_ADD_MOVE, *new)
        _execute(_SAVE_TURN, *turn)
    else:
        _execute(_SAVE_MOVE, *new, *turn)


def _execute(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    connection = connections[DEFAULT_DB_ALIAS]
    if on_sqlite():
        with connection.cursor() as plain:
            plain.execute(sql, values)
            return list(plain.fetchall())
    # A cursor for each statement, as psycopg sets up its adapters again unless it is given the
    # same string object. While it logs queries, Django gives another kind of cursor.
    cursors: dict[tuple[str, bool], CursorWrapper] = vars(_thread).setdefault("cursors", {})
    cursor = cursors.get(key := (sql, connection.queries_logged))
    if cursor is None or cursor.connection is not connection.connection:
        cursor = cursors[key] = connection.cursor()
        cursor.cursor.format = Format.BINARY
        set_json_loads(msgspec.json.decode, cursor.cursor)
    # Django turns psycopg's prepared statements off, and its cursor cannot ask for one.
    connection.connection.prepare_threshold = 0
    try:
        cursor.execute(sql, values)
    finally:
        connection.connection.prepare_threshold = None
    return cursor.fetchall() if sql.startswith("SELECT") else []
