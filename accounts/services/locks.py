"""Row locks on players, which guard their chips, ratings, next seeds and quotas."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from uuid import UUID

from accounts.models import Player
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.live.changes import announce

_held = ContextVar[dict[UUID, tuple[Player, dict[str, Any]]] | None]("held", default=None)
"""Each locked player, and the values that the database has for them."""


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
            held = held | {player.id: (player, _values_of(player)) for player in rows}
        mine, outer = [held[id] for id in held if id in wanted], _held.set(held)
        try:
            yield {player.id: player for player, _ in mine}
        finally:
            _held.reset(outer)
        for player, saved in mine:
            changes = {name: new for name, new in _values_of(player).items() if new != saved[name]}
            player.save(update_fields=changes)
            saved.update(changes)


@contextmanager
def locked_player(id: UUID) -> Iterator[Player]:
    with locked_players([id]) as players:
        yield players[id]


def is_locked(player: Player) -> bool:
    return any(each is player for each, _ in (_held.get() or {}).values())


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
