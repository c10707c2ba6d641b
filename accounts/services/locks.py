"""Row locks on players, which guard their chips, ratings, next seeds and quotas."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from uuid import UUID

from accounts.models import Player
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.live.changes import announce


class _Locked:
    def __init__(self, player: Player) -> None:
        self.player, self._saved = player, _values_of(player)

    def save_changes(self) -> None:
        values = _values_of(self.player)
        changed = [name for name, value in values.items() if value != self._saved[name]]
        self.player.save(update_fields=changed)
        self._saved = values


_held: ContextVar[dict[UUID, _Locked] | None] = ContextVar("held", default=None)


@contextmanager
def locked_players(ids: Iterable[UUID]) -> Iterator[dict[UUID, Player]]:
    """Fresh rows, whose changes are saved as the block ends. Lock any game first.

    All are locked together and in order of id, so two transactions never wait for each other.
    `no_key` lets others go on inserting rows that refer to these players. A nested lock gives
    the outer one's object, so that neither saves over the other's change.
    """
    held, wanted = _held.get() or {}, {UUID(str(id)) for id in ids}
    with writing():
        if new := wanted - held.keys():
            rows = Player.objects.filter(id__in=new).order_by("id").select_for_update(no_key=True)
            held = held | {player.id: _Locked(player) for player in rows}
        mine, outer = [held[id] for id in held if id in wanted], _held.set(held)
        try:
            yield {each.player.id: each.player for each in mine}
        finally:
            _held.reset(outer)
        for each in mine:
            each.save_changes()


@contextmanager
def locked_player(id: UUID) -> Iterator[Player]:
    with locked_players([id]) as players:
        yield players[id]


def is_locked(player: Player) -> bool:
    return any(each.player is player for each in (_held.get() or {}).values())


def wake(player: Player) -> None:
    """Have a locked player's open streams look again."""
    player.version += 1
    announce(player, player.version)


def _values_of(player: Player) -> dict[str, Any]:
    # A list can be changed in place.
    values = {
        field.attname: getattr(player, field.attname) for field in Player._meta.concrete_fields
    }
    return {name: [*value] if isinstance(value, list) else value for name, value in values.items()}
