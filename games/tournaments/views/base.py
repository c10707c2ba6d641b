"""What the tournament routes share."""

from uuid import UUID

from games.tournaments import models
from games.tournaments.schemas import tournament as shown
from games.tournaments.schemas.tournament import Tournament
from games.tournaments.services import access
from games.views.base import GameEndpoint
from tienlen_service.plumbing.http.links import site_of


class TournamentEndpoint(GameEndpoint):
    def tournament(self, id: UUID) -> models.Tournament:
        tournament = access.load(id)
        access.check_visible(tournament, self.viewer, self.query.get("invite_code", ""))
        return tournament

    def shown(self, tournament: models.Tournament) -> Tournament:
        return self.all_shown([tournament])[0]

    def all_shown(self, tournaments: list[models.Tournament]) -> list[Tournament]:
        return shown.to_viewer(tournaments, self.viewer, site_of(self.request))

    def replay(self, made: UUID) -> Tournament:  # type: ignore[override]
        tournament = access.load(made)
        # Whoever has left any other private one still has its link.
        if tournament.club:
            access.check_visible(tournament, self.viewer)
        return self.shown(tournament)
