"""The standings, read from the running scores, so they cost the same in every round."""

from typing import NamedTuple
from uuid import UUID

from accounts.ledger.statement import as_name
from games.proof.tournaments.standings import Score, ranks
from games.tournaments.models import Tournament
from tienlen_service.plumbing.spreadsheets import csv_file


class Row(NamedTuple):
    rank: int
    entry: int | None
    player_id: UUID
    username: str | None
    program: bool
    score: Score
    prize: int


def standings_of(tournament: Tournament) -> list[Row]:
    columns = (
        "id",
        "number",
        "player",
        "player__username",
        "player__program",
        "prize",
        *Score._fields,
    )
    entries = tournament.entries.exclude(late=True, number=None).values_list(*columns)
    rows = {
        number or id: Row(0, number, player, name, program, Score(*score), prize)
        for id, number, player, name, program, prize, *score in entries
    }
    ranked = ranks({key: row.score for key, row in rows.items()})
    return [rows[key]._replace(rank=rank) for key, rank in ranked.items()]


def as_csv(rows: list[Row]) -> str:
    lines = []
    for row in rows:
        name, score = as_name(row.username or str(row.player_id)), row.score
        lines.append([row.rank, name, score.stakes, score.games, score.wins, row.prize])
    return csv_file(["rank", "player", "stakes", "games", "wins", "prize"], lines)
