"""Who won what in a club, between two times."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Max, Q, Sum

from accounts.ledger.statement import as_name
from accounts.models import Player
from games.clubs.models import Score
from tienlen_service.plumbing.spreadsheets import csv_file


class Standing(NamedTuple):
    """The fields are the CSV's columns, in order."""

    rank: int
    player: Player | None
    name: str | None
    games: int
    wins: int
    stakes: int
    chips: int


def standings_of(
    club_id: UUID, *, since: datetime | None = None, until: datetime | None = None
) -> list[Standing]:
    """Best first. Equal stakes share a rank. Only the scores of those dates are read."""
    dates = {name: at for name, at in (("at__gte", since), ("at__lt", until)) if at}
    totals = list(
        Score.objects.filter(club=club_id, **dates)
        .values_list("player", "name_key")
        .annotate(Max("name"), games=Count("*"), wins=Count("won", filter=Q(won=True)))
        .annotate(Sum("stakes"), Sum("chips"))
    )
    players = Player.objects.in_bulk([id for id, *_ in totals if id])
    rows = [
        Standing(0, players.get(id), players[id].username if id else name, *figures)
        for id, _, name, *figures in totals
    ]
    rows.sort(key=lambda row: (-row.stakes, -row.wins, row.name or "", _id_of(row)))
    ranks: dict[int, int] = {}
    return [row._replace(rank=ranks.setdefault(row.stakes, n)) for n, row in enumerate(rows, 1)]


def as_csv(standings: list[Standing]) -> str:
    rows = ([row.rank, _id_of(row), as_name(row.name or ""), *row[3:]] for row in standings)
    return csv_file(Standing._fields, rows)


def _id_of(row: Standing) -> str:
    return str(row.player.id) if row.player else ""
