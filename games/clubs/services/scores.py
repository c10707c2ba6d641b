"""Writes the rows that a club's standings add up, in the transaction that makes the result."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from accounts import names
from games.clubs.models import Club, Score
from tienlen_service.plumbing.db.transactions import writing


class Line(NamedTuple):
    """One seat's result. It has a player, or else a name."""

    seat: int
    player_id: UUID | None
    won: bool
    stakes: int
    chips: int = 0
    name: str = ""


def add(*, club_id: UUID, source: UUID, hand: int = 0, at: datetime, lines: Iterable[Line]) -> None:
    """`source` is a game's id or a sheet's. A club that has been deleted takes no more."""
    if Club.objects.filter(id=club_id).exists():
        where = {"club_id": club_id, "source": source, "hand": hand, "at": at}
        Score.objects.bulk_create(
            Score(**where, **line._asdict(), name_key=names.spelling_of(line.name))
            for line in lines
        )
        transaction.on_commit(lambda: _delete_orphans(club_id), robust=True)


def remove(*, source: UUID, hand: int | None = None) -> None:
    """One hand of a sheet, or all of them."""
    rows = Score.objects.filter(source=source)
    (rows if hand is None else rows.filter(hand=hand)).delete()


def delete_with(club: Club) -> None:
    """Deletes a locked club, and its scores."""
    club_id = club.id
    transaction.on_commit(lambda: _delete_orphans(club_id), robust=True)
    club.delete()


def _delete_orphans(club_id: UUID) -> None:
    """A result and its club's deletion share no lock, so the later to commit clears up."""
    if not Club.objects.filter(id=club_id).exists():
        with writing():
            Score.objects.filter(club=club_id).delete()
