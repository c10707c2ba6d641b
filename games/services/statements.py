"""What every move reads and writes, in plain SQL. `plumbing.db.keyed` says why."""

from typing import Any
from uuid import UUID

from accounts.models import Player
from games.models import Game, Move, Seat
from tienlen_service.plumbing.db import trips
from tienlen_service.plumbing.db.keyed import Columns, run, save
from tienlen_service.plumbing.db.transactions import on_sqlite

_GAME, _SEAT, _MOVE = Columns(Game), Columns(Seat), Columns(Move)
_CHANGING = (
    *("status", "version", "started_at", "finished_at", "expires_at", "snapshot", "head"),
    *("waiting_for", "turn_started_at", "deadline", "reminders_sent", "due_at", "moved_at"),
)
# Enough to show a seat, to run its clock, and to know whether its player takes notices.
_PLAYER = Columns(
    Player,
    *("id", "username", "guest", "is_active", "version", "away_until", "present_until"),
    *("email_confirmed", "notify_by_email", "has_webhooks", "has_push"),
)

_READ_GAME = f"SELECT {_GAME.each()} FROM games_game WHERE id = %s"
_READ_SEATS = (
    f"SELECT {_SEAT.each('seat.{}')}, {_PLAYER.each('player.{}')} FROM games_seat seat "
    "LEFT JOIN accounts_player player ON player.id = seat.player_id "
    "WHERE seat.game_id = %s ORDER BY seat.number"
)
_UNFINISHED = (
    "FROM games_seat seat JOIN games_game game "
    "ON game.id = seat.game_id WHERE seat.player_id = %s AND seat.unfinished"
)
_READ_VERSIONS = f"SELECT game.id, game.version {_UNFINISHED}"
_READ_MOVES = (
    f"SELECT {_MOVE.each()} FROM games_move "
    "WHERE game_id = %s AND number > %s AND number <= %s ORDER BY number"
)


def read_table(id: UUID, *, lock: bool) -> tuple[Game, list[Seat]] | None:
    # On SQLite, a transaction that writes has the whole database.
    sql = f"{_READ_GAME} FOR NO KEY UPDATE" if lock and not on_sqlite() else _READ_GAME
    # Two statements: after a wait for the lock, a join would be stale.
    games, seats = trips.make((sql, [id.hex]), (_READ_SEATS, [id.hex]))
    return (_GAME.read(games[0]), [*map(_seat, seats)]) if games else None


def save_game(game: Game) -> None:
    """Its state, status and clock."""
    save(game, *_CHANGING)


def _seat(row: tuple[Any, ...]) -> Seat:
    seat = _SEAT.read(row[: _SEAT.count])
    if seat.player_id:
        Seat.player.field.set_cached_value(seat, _PLAYER.read(row[_SEAT.count :]))
    return seat


def read_versions(player_id: UUID) -> dict[UUID, int]:
    """Of the unfinished games with a seat for this player."""
    return {UUID(str(id)): version for id, version in run(_READ_VERSIONS, player_id.hex)}


def read_moves(game_id: UUID, *, after: int, up_to: int) -> list[Move]:
    return [_MOVE.read(row) for row in run(_READ_MOVES, game_id.hex, after, up_to)]
