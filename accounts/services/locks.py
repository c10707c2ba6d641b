"""A player's lock, which guards chips, rating, next seed and quotas."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from uuid import UUID

from accounts.models import Player
from tienlen_service.plumbing.changes import saving_changes
from tienlen_service.plumbing.database import writing


@contextmanager
def locked_players(ids: Iterable[UUID]) -> Iterator[dict[UUID, Player]]:
    """Fresh rows, whose changed fields are saved at the end. Lock any game first.

    All are locked at once and in order of id, so two transactions never wait for each other.
    `no_key` lets others go on inserting rows that refer to these players.
    """
    with writing():
        rows = Player.objects.select_for_update(no_key=True).filter(id__in=ids).order_by("id")
        players = {player.id: player for player in rows}
        with saving_changes([*players.values()]):
            yield players


@contextmanager
def locked_player(id: UUID) -> Iterator[Player]:
    with locked_players([id]) as players:
        yield players[id]
