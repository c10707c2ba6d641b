"""A tournament's standings, tables and record."""

from typing import Annotated
from uuid import UUID

from rest_framework import serializers

from accounts.schemas.players import Player
from games.proof.tournaments.records import TournamentSummaryJson
from games.proof.tournaments.standings import MOST_ENTRANTS, MOST_ROUNDS
from games.schemas.fields import InviteQuery
from games.services.records import RecordJson
from games.services.sittings import Sitting
from games.tournaments.models import Table
from tienlen_service.plumbing.http.answers import Output, about
from tienlen_service.plumbing.http.paging import PageQuery


class FieldQuery(InviteQuery, PageQuery):
    """One page holds the largest field, so that it is all of one moment."""

    limit = serializers.IntegerField(min_value=1, max_value=MOST_ENTRANTS, default=MOST_ENTRANTS)


class Standing(Output):
    rank: Annotated[int, about("Equal scores share one. The withdrawn come last.")]
    entry: Annotated[int | None, about("The place's number, from the start on.")]
    player: Player
    stakes: int
    games: int
    wins: int
    withdrawn: bool
    prize: Annotated[int, about("0 until the tournament has finished.")]


class ScoreHistory(Output):
    entry: int
    stakes: Annotated[list[int], about("The score after each round, up to the last one played.")]


def _round_field(about: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=1, max_value=MOST_ROUNDS, required=False, help_text=about
    )


class TablesQuery(FieldQuery):
    round = _round_field("By default, the latest.")


class RoundSeat(Output):
    entry: Annotated[int | None, about("Null for a bot.")]
    player: Player | None
    stakes: Annotated[int, about("Won at this table, in the games that have ended.")]


class RoundTable(Output):
    round: int
    table: int
    seats: list[RoundSeat]
    games: list[UUID]
    playing: Annotated[bool, about("Whether the last of `games` is still in play.")]


def table_of(table: Table, latest: Sitting) -> RoundTable:
    seats = [
        RoundSeat(entry, Player.of(seat.player) if seat.player else None, seat.series_stakes)
        for entry, seat in zip(table.seats, latest.seats, strict=True)
    ]
    return RoundTable(table.round, table.number, seats, table.games, not latest.game.has_ended)


class TournamentGamesQuery(InviteQuery, PageQuery):
    round = _round_field("By default, all.")


class TournamentRecordJson(TournamentSummaryJson):
    """Enough to check a whole tournament with no server."""

    games: list[RecordJson]
