"""A player's lock, which guards chips, rating, next seed and quotas."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from uuid import UUID

from accounts.models import Player
from tienlen_service.plumbing.db import keyed
from tienlen_service.plumbing.db.transactions import on_sqlite, writing
from tienlen_service.plumbing.live.changes import announce

_AT_A_TABLE = 4
_PLAYER = keyed.Columns(Player)
_READ = f"SELECT {_PLAYER.each()} FROM accounts_player"

_held: ContextVar[dict[UUID, Player] | None] = ContextVar("held", default=None)


@contextmanager
def locked_players(ids: Iterable[UUID]) -> Iterator[dict[UUID, Player]]:
    """Fresh rows. Lock any game first, and save what you change.

    All are locked at once and in order of id, so two transactions never wait for each other.
    `no_key` lets others go on inserting rows that refer to these players. A nested lock gives
    the outer one's object, so that neither saves over the other's change.
    """
    held, wanted = _held.get() or {}, set(ids)
    with writing():
        held = held | {player.id: player for player in _lock(wanted - held.keys())}
        outer = _held.set(held)
        try:
            yield {id: player for id, player in held.items() if id in wanted}
        finally:
            _held.reset(outer)


def _lock(ids: set[UUID]) -> list[Player]:
    if len(ids) > _AT_A_TABLE:
        return list(Player.objects.select_for_update(no_key=True).filter(id__in=ids).order_by("id"))
    among, lock = ", ".join(["%s"] * len(ids)), "" if on_sqlite() else "FOR NO KEY UPDATE"
    sql = f"{_READ} WHERE id IN ({among}) ORDER BY id {lock}"
    rows = keyed.run(sql, *(UUID(str(id)).hex for id in ids)) if ids else []
    return [_PLAYER.read(row) for row in rows]


@contextmanager
def locked_player(id: UUID) -> Iterator[Player]:
    with locked_players([id]) as players:
        yield players[id]


def save_and_wake(player: Player, *fields: str) -> None:
    """Save these fields of a locked player, and have their open streams look again."""
    player.version += 1
    keyed.save(player, *fields, "version")
    announce(player, player.version)
