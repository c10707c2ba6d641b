"""Finding, opening, entering and running tournaments."""

from uuid import UUID

from django.db.models import Q

from accounts.services.token_limits import OVER_TOKEN_LIMIT
from games.schemas.fields import InviteQuery
from games.schemas.play import GameQuery
from games.schemas.tables import Join
from games.tournaments import models
from games.tournaments.models import involving
from games.tournaments.schemas.inputs import NewTournament, Substitution, TournamentsQuery
from games.tournaments.schemas.tournament import Tournament
from games.tournaments.services import entering, organising, substitutes
from games.tournaments.services.organising import (
    ENTRANTS_ABSENT,
    TOO_FEW_ENTRANTS,
    TOO_MANY_TOURNAMENTS,
    UNDER_WAY,
)
from games.tournaments.views.base import TournamentEndpoint
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.fields import EmptyBody
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import NEWEST_FIRST, page
from tienlen_service.plumbing.live.hints import Topic


class Tournaments(TournamentEndpoint):
    @operation("list_tournaments", scope=None, query=TournamentsQuery, answer=Page[Tournament])
    def get(self) -> Page[Tournament]:
        """List public tournaments and mine, newest first."""
        visible = Q(private=False) | (involving(self.viewer) if self.viewer else Q())
        found = models.Tournament.objects.filter(visible).select_related("organiser")
        if "status" in self.query:
            found = found.filter(status=self.query["status"])
        if "mine" in self.query:
            mine = involving(self.player)
            found = found.filter(mine if self.query["mine"] else ~mine)
        return page(self.request, self.query, [found], NEWEST_FIRST, self.all_shown)

    @operation(
        "open_tournament",
        scope="play",
        body=NewTournament,
        answer=Tournament,
        status=201,
        refusals=[TOO_MANY_TOURNAMENTS],
        example={
            "name": "Tết league",
            "terms": {"ruleset": "southern", "clock": {"turn_seconds": 86400}},
            "rounds": 3,
            "entry_fee": 10,
            "prizes": [50, 30, 20],
        },
    )
    def post(self) -> Tournament:
        """Open a tournament. I organise it, and play only if I also join it."""
        return self.shown(organising.open_tournament(organiser=self.player, **self.body))


class OneTournament(TournamentEndpoint):
    @operation(
        "get_tournament", scope=None, query=GameQuery, answer=Tournament, refusals=["not_found"]
    )
    def get(self, id: UUID) -> Tournament | None:
        """Read a tournament, or wait for it to change."""
        tournament = self.tournament(id)
        is_new = tournament.version > self.query.get("after_version", -1)
        if not is_new and self.long_poll(Topic.of(models.Tournament, id), tournament.version):
            return None
        return self.shown(tournament)


class Joining(TournamentEndpoint):
    @operation(
        "join_tournament",
        scope="play",
        body=Join,
        query=InviteQuery,
        answer=Tournament,
        refusals=[
            *("not_found", "not_open", "already_seated"),
            *("insufficient_chips", OVER_TOKEN_LIMIT, TOO_MANY_TOURNAMENTS),
        ],
        example={"client_seed": "chúc may mắn"},
    )
    def post(self, id: UUID) -> Tournament:
        """Enter, or accept the place that I was offered. Either holds the fee."""
        tournament = entering.join(
            tournament_id=id,
            player=self.player,
            client_seed=self.body["client_seed"],
            invite_code=self.body.get("invite_code") or self.query["invite_code"],
        )
        return self.shown(tournament)


class Leaving(TournamentEndpoint):
    @operation(
        "leave_tournament",
        scope="play",
        body=EmptyBody,
        answer=Tournament,
        refusals=["not_found", "not_seated", "not_open"],
    )
    def post(self, id: UUID) -> Tournament:
        """Give up my place, or decline the offer of one.

        Before the start I get the fee back. After it I forfeit the fee, and sit at no table
        from the next round.
        """
        return self.shown(entering.leave(tournament_id=id, player=self.player))


class OneEntrant(TournamentEndpoint):
    @operation(
        "remove_entrant", scope="play", answer=Tournament, refusals=["not_found", "not_open"]
    )
    def delete(self, id: UUID, username: str) -> Tournament:
        """Remove an entrant from my tournament before it starts, for good. The fee is returned."""
        return self.shown(
            organising.remove_entrant(tournament_id=id, organiser=self.player, entrant=username)
        )


class Starting(TournamentEndpoint):
    @operation(
        "start_tournament",
        scope="play",
        body=EmptyBody,
        answer=Tournament,
        refusals=["not_found", "not_open", TOO_FEW_ENTRANTS, ENTRANTS_ABSENT],
    )
    def post(self, id: UUID) -> Tournament:
        """Start my tournament now. The first round is dealt a moment later.

        With a fee and turns of under an hour, every entrant must be present.
        """
        return self.shown(organising.start(tournament_id=id, player=self.player))


class Cancelling(TournamentEndpoint):
    @operation(
        "cancel_tournament",
        scope="play",
        body=EmptyBody,
        answer=Tournament,
        refusals=["not_found", "not_open", UNDER_WAY],
    )
    def post(self, id: UUID) -> Tournament:
        """Call my tournament off, and return every fee. With a fee, only before its start."""
        return self.shown(organising.cancel(tournament_id=id, player=self.player))


class Substitutes(TournamentEndpoint):
    @operation(
        "offer_place",
        scope="play",
        body=Substitution,
        answer=Tournament,
        refusals=["not_found", "not_open", substitutes.PLACE_HELD],
        example={"player": "Minh", "substitute": "Hoa"},
    )
    def post(self, id: UUID) -> Tournament:
        """Offer a withdrawn entrant's place to another player, from the next round.

        The substitute accepts by joining, and pays the fee. The place keeps its score.
        """
        return self.shown(
            substitutes.offer_place(tournament_id=id, organiser=self.player, **self.body)
        )
