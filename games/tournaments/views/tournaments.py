"""Finding, opening, entering and running tournaments."""

from typing import Any
from uuid import UUID

import msgspec

from accounts.services.token_limits import OVER_TOKEN_LIMIT
from games.clubs.schemas.defaults import TERMS, filled, under_club
from games.schemas.fields import InviteQuery
from games.schemas.play import GameQuery
from games.schemas.tables import Join
from games.tournaments import models
from games.tournaments.models import involving, visible_to
from games.tournaments.schemas.inputs import (
    NewTournament,
    Substitution,
    TournamentChanges,
    TournamentsQuery,
    columns_of,
)
from games.tournaments.schemas.tournament import Tournament, terms_of
from games.tournaments.services import changing, entering, opening, organising, substitutes
from games.tournaments.services.opening import TOO_MANY_TOURNAMENTS
from games.tournaments.services.organising import ENTRANTS_ABSENT, TOO_FEW_ENTRANTS, UNDER_WAY
from games.tournaments.views.base import TournamentEndpoint
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.fields import EmptyBody
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import NEWEST_FIRST, page
from tienlen_service.plumbing.live.hints import Topic


class Tournaments(TournamentEndpoint):
    @operation("list_tournaments", scope=None, query=TournamentsQuery, answer=Page[Tournament])
    def get(self) -> Page[Tournament]:
        """List public tournaments, mine and my clubs', newest first."""
        asked = {name: self.query[name] for name in ("status", "club") if name in self.query}
        found = models.Tournament.objects.filter(visible_to(self.viewer), **asked)
        found = found.select_related("organiser")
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
        refusals=[TOO_MANY_TOURNAMENTS, "not_found"],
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
        columns = columns_of(self.body, self.player)
        return self.shown(opening.open_tournament(organiser=self.player, **columns))

    def with_defaults(self, body: Any) -> Any:
        return under_club(body, self.player, terms={*TERMS} - {"stake"}, within="terms")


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

    @operation(
        "change_tournament",
        scope="play",
        body=TournamentChanges,
        answer=Tournament,
        refusals=[
            "not_found",
            "not_open",
            changing.TERMS_FIXED,
            "insufficient_chips",
            OVER_TOKEN_LIMIT,
        ],
        example={"description": "Bring mứt. We start an hour later this week."},
    )
    def patch(self, id: UUID) -> Tournament:
        """Change my tournament before it starts. Its entrants are told.

        Once another has entered, only `name`, `description` and `repeat` may change, and
        `starts_at` only to a later time. That moves no later week, unless `repeat` is given too.
        """
        columns = columns_of(self.body, self.player, self.tournament(id))
        return self.shown(changing.change(tournament_id=id, organiser=self.player, columns=columns))

    def with_defaults(self, body: Any) -> Any:
        if not (isinstance(body, dict) and "terms" in body):
            return body
        present = msgspec.to_builtins(terms_of(self.tournament(self.kwargs["id"])))
        return body | {"terms": filled(body["terms"], present)}


class Joining(TournamentEndpoint):
    @operation(
        "join_tournament",
        scope="play",
        body=Join,
        query=InviteQuery,
        answer=Tournament,
        refusals=[
            *("not_found", "not_open", "already_seated", entering.TERMS_CHANGED),
            *("insufficient_chips", OVER_TOKEN_LIMIT, TOO_MANY_TOURNAMENTS),
        ],
        example={"client_seed": "chúc may mắn"},
    )
    def post(self, id: UUID) -> Tournament:
        """Enter, or accept the place that I was offered. Either holds the fee.

        If I am leaving, this takes that back, and costs nothing.
        """
        tournament = entering.join(
            tournament_id=id,
            player=self.player,
            client_seed=self.body["client_seed"],
            invite_code=self.body.get("invite_code") or self.query["invite_code"],
            revision=self.body.get("revision"),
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
        from the next round, unless I join again before this one ends.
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
        """Call my tournament off, and return every fee. With a fee, only before its start.

        One that has not started takes its weekly repeat with it.
        """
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
