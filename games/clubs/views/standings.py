"""A club's standings, over its games and its score sheets."""

from uuid import UUID

from django.http import HttpResponse

from games.clubs.schemas.inputs import Period, StandingsQuery
from games.clubs.schemas.outputs import ClubStanding, standing_of
from games.clubs.services import standings
from games.clubs.views.base import ClubEndpoint
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import page_of_list


class StandingsEndpoint(ClubEndpoint):
    def rows(self, id: UUID) -> list[standings.Standing]:
        since, until = self.query.get("since"), self.query.get("until")
        return standings.standings_of(self.membership(id).club_id, since=since, until=until)


class Standings(StandingsEndpoint):
    @operation(
        "list_club_standings",
        scope="read",
        query=StandingsQuery,
        answer=Page[ClubStanding],
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> Page[ClubStanding]:
        """List all who have played in the club's games or on its sheets, best first."""
        return page_of_list(self.request, self.query, list(map(standing_of, self.rows(id))))


class StandingsFile(StandingsEndpoint):
    @operation(
        "get_club_standings_csv",
        scope="read",
        query=Period,
        answer=str,
        media_type="text/csv",
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> HttpResponse:
        """Download the standings as CSV."""
        return HttpResponse(
            standings.as_csv(self.rows(id)),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": 'attachment; filename="club-standings.csv"'},
        )
