"""How a tournament is going: its standings, tables and games, and at last its record."""

from typing import Annotated
from uuid import UUID

from django.http import HttpResponse, StreamingHttpResponse
from rest_framework import serializers

from accounts.api.players import Player
from games import models
from games.api.fields import InviteQuery
from games.api.shown import Game
from games.proof.tournaments.records import TournamentSummaryJson
from games.proof.tournaments.standings import MOST_ENTRANTS, MOST_ROUNDS
from games.services import sittings
from games.services.records import RecordJson
from games.services.sittings import Sitting
from games.tournaments.api.endpoint import TournamentEndpoint
from games.tournaments.models import Status, Table
from games.tournaments.services import records, standings
from tienlen_service.plumbing.http.answers import Output, Page, about
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import PageQuery, page, page_of_list
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.messages import Message
from tienlen_service.plumbing.problems import Problem

RECORDS = Rate(Message("tournament records"), 30, 3600)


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


class Standings(TournamentEndpoint):
    @operation(
        "list_standings",
        scope=None,
        query=FieldQuery,
        answer=Page[Standing],
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> Page[Standing]:
        """List the entrants, best first. Each game counts within a second or two of its end."""
        shown = [
            Standing(
                row.rank,
                row.entry,
                Player(row.player_id, row.username),
                *(row.score.stakes, row.score.games, row.score.wins, row.score.withdrawn),
                row.prize,
            )
            for row in standings.standings_of(self.tournament(id))
        ]
        return page_of_list(self.request, self.query, shown)


class StandingsFile(TournamentEndpoint):
    @operation(
        "get_standings_csv",
        scope=None,
        query=InviteQuery,
        answer=str,
        media_type="text/csv",
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> HttpResponse:
        """Download the standings as CSV."""
        return HttpResponse(
            standings.as_csv(standings.standings_of(self.tournament(id))),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": 'attachment; filename="standings.csv"'},
        )


class ScoreHistory(Output):
    entry: int
    stakes: Annotated[list[int], about("The score after each round, up to the last one played.")]


class History(TournamentEndpoint):
    @operation(
        "list_score_history",
        scope=None,
        query=FieldQuery,
        answer=Page[ScoreHistory],
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> Page[ScoreHistory]:
        """List how each place's score has moved."""
        entries = self.tournament(id).entries.exclude(number=None).order_by("number")
        shown = [
            ScoreHistory(n or 0, stakes) for n, stakes in entries.values_list("number", "history")
        ]
        return page_of_list(self.request, self.query, shown)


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


class Tables(TournamentEndpoint):
    @operation(
        "list_tournament_tables",
        scope=None,
        query=TablesQuery,
        answer=Page[RoundTable],
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> Page[RoundTable]:
        """List the tables of a round that have been dealt, the leaders' first."""
        tournament = self.tournament(id)
        dealt = tournament.tables.filter(round=self.query.get("round", tournament.round))
        tables = list(dealt.exclude(game=None).select_related("game").order_by("number"))
        latest = sittings.with_seats([table.game for table in tables if table.game])
        return page_of_list(self.request, self.query, list(map(_table, tables, latest)))


def _table(table: Table, latest: Sitting) -> RoundTable:
    seats = [
        RoundSeat(entry, Player.of(seat.player) if seat.player else None, seat.series_stakes)
        for entry, seat in zip(table.seats, latest.seats, strict=True)
    ]
    return RoundTable(table.round, table.number, seats, table.games, not latest.game.has_ended)


class TournamentGamesQuery(InviteQuery, PageQuery):
    round = _round_field("By default, all.")


class Games(TournamentEndpoint):
    @operation(
        "list_tournament_games",
        scope=None,
        query=TournamentGamesQuery,
        answer=Page[Game],
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> Page[Game]:
        """List a tournament's games, oldest first."""
        games = models.Game.objects.filter(tournament=self.tournament(id).id)
        if "round" in self.query:
            games = games.filter(tournament_round=self.query["round"])
        return page(self.request, self.query, [games], ["created_at", "id"], self.show_all)


class TournamentRecordJson(TournamentSummaryJson):
    """Enough to check a whole tournament with no server."""

    games: list[RecordJson]


class Record(TournamentEndpoint):
    @operation(
        "get_tournament_record",
        scope=None,
        query=InviteQuery,
        answer=TournamentRecordJson,
        refusals=["not_found", "not_finished"],
    )
    def get(self, id: UUID) -> StreamingHttpResponse:
        """Download a finished tournament's record, which `tienlen verify` checks. 30 an hour."""
        tournament = self.tournament(id)
        if tournament.status != Status.FINISHED:
            raise Problem("not_finished", say("This tournament has not finished."))
        RECORDS.spend(self.viewer.id if self.viewer else self.address)
        return StreamingHttpResponse(
            records.record_chunks(records.summary_of(tournament)), content_type="application/json"
        )
