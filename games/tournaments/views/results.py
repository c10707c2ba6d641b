"""How a tournament is going: its standings, tables and games, and at last its record."""

from uuid import UUID

from django.http import HttpResponse, StreamingHttpResponse

from accounts.schemas.players import Player
from games import models
from games.schemas.fields import InviteQuery
from games.schemas.game import Game
from games.services import sittings
from games.tournaments.models import Status
from games.tournaments.schemas.results import (
    FieldQuery,
    RoundTable,
    ScoreHistory,
    Standing,
    TablesQuery,
    TournamentGamesQuery,
    TournamentRecordJson,
    table_of,
)
from games.tournaments.services import records, standings
from games.tournaments.views.base import TournamentEndpoint
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import page, page_of_list
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.messages import Message
from tienlen_service.plumbing.problems import Problem
from tienlen_service.plumbing.spreadsheets import csv_download

RECORDS = Rate(Message("tournament records"), 30, 3600)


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
                Player.of(row, id=row.player_id),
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
        ranked = standings.standings_of(self.tournament(id))
        return csv_download(standings.as_csv(ranked), "standings.csv")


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
        return page_of_list(self.request, self.query, list(map(table_of, tables, latest)))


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
