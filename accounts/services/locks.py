"""Row locks on players, which guard their chips, ratings, next seeds and quotas."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from uuid import UUID

from accounts.models import Player
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.live.changes import announce

_held: ContextVar[dict[UUID, Player] | None] = ContextVar("held", default=None)


@contextmanager
def locked_players(ids: Iterable[UUID]) -> Iterator[dict[UUID, Player]]:
    """Fresh rows. Lock any game first, and save what you change.

    All are locked together and in order of id, so two transactions never wait for each other.
    `no_key` lets others go on inserting rows that refer to these players. A nested lock gives
    the outer one's object, so that neither saves over the other's change.
    """
    held, wanted = _held.get() or {}, {UUID(str(id)) for id in ids}
    with writing():
        if new := wanted - held.keys():
            rows = Player.objects.filter(id__in=new).order_by("id").select_for_update(no_key=True)
            held = held | {player.id: player for player in rows}
        outer = _held.set(held)
        try:
            yield {id: player for id, player in held.items() if id in wanted}
        finally:
            _held.reset(outer)


@contextmanager
def locked_player(id: UUID) -> Iterator[Player]:
    with locked_players([id]) as players:
        yield players[id]


def save_and_wake(player: Player, *fields: str) -> None:
    """Save these fields of a locked player, and have their open streams look again."""
    player.version += 1
    player.save(update_fields=[*fields, "version"])
    announce(player, player.version)
