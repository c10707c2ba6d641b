"""Finding, opening, joining and leaving tables."""

from typing import Any
from uuid import UUID

from accounts.services.token_limits import OVER_TOKEN_LIMIT
from games import models
from games.clubs.schemas.defaults import under_club
from games.schemas.fields import InviteQuery
from games.schemas.game import Game
from games.schemas.play import PlayRuling
from games.schemas.tables import GamesQuery, Join, NewTable, QuickJoin, Seed
from games.services import house, lobby, presence, quick, rematches, tables
from games.views.base import GameEndpoint
from games.views.listing import matching
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.fields import EmptyBody
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import NEWEST_FIRST, PageQuery, page

_SITTING_DOWN = ("insufficient_chips", "too_many_games", house.HOUSE_LIMIT, OVER_TOKEN_LIMIT)


class Games(GameEndpoint):
    @operation("list_games", scope=None, query=GamesQuery, answer=Page[Game])
    def get(self) -> Page[Game]:
        """List public games, mine and my clubs', newest first.

        With `status=open`, a host's or an address's tables past its share come after the rest.
        """
        query, games = self.query, matching(self)
        narrowed = any(query.get(name) for name in ("mine", "invited", "player", "series", "club"))
        is_lobby = query.get("status") == models.Game.Status.OPEN and not narrowed
        order = lobby.ORDER if is_lobby else NEWEST_FIRST
        if query.get("order") == "finished":
            games, order = games.filter(finished_at__isnull=False), ("-finished_at", "-id")
        return page(self.request, query, [games], order, self.show_all)

    @operation(
        "open_table",
        scope="play",
        body=NewTable,
        answer=Game,
        status=201,
        refusals=[*_SITTING_DOWN, "not_found"],
        example={"ruleset": "southern", "stake": 5, "bots": ["medium", "medium", "expert"]},
    )
    def post(self) -> Game:
        """Open a table.

        I take seat 0, `invite` keeps the next seats, and `bots` take the last. A full table
        is dealt at once.
        """
        return self.show(tables.open_table(creator=self.player, address=self.address, **self.body))

    def with_defaults(self, body: Any) -> Any:
        return under_club(body, self.player)


class Turns(GameEndpoint):
    @operation("list_turns", scope="read", query=PageQuery, answer=Page[Game])
    def get(self) -> Page[Game]:
        """List the games that wait for my move, nearest deadline first."""
        waiting = models.Game.objects.filter(waiting_for=self.player)
        return page(self.request, self.query, [waiting], ["deadline", "id"], self.show_all)


class Quick(GameEndpoint):
    @operation(
        "quick_join",
        scope="play",
        body=QuickJoin,
        answer=Game,
        refusals=[*_SITTING_DOWN, "not_open"],
        example={"ruleset": "southern", "players": 2},
    )
    def post(self) -> Game:
        """Join the oldest public table with these terms, or open one.

        It passes over tables with invitations, rematches, and tables with an absent player or one
        who has blocked me or whom I have blocked. At the house's limit, it passes over bots too.
        """
        return self.show(quick.quick_join(player=self.player, address=self.address, **self.body))


class Joining(GameEndpoint):
    @operation(
        "join_game",
        scope="play",
        body=Join,
        query=InviteQuery,
        answer=Game,
        refusals=[*_SITTING_DOWN, "not_found", "not_open", "already_seated"],
        example={"client_seed": "chúc may mắn"},
    )
    def post(self, id: UUID) -> Game:
        """Take the seat kept for me, or the first free one.

        The last seat deals, or else the table stays open until its absent players are back.
        """
        code = self.body.get("invite_code") or self.query["invite_code"]
        seed = self.body["client_seed"]
        return self.show(
            tables.join(game_id=id, player=self.player, client_seed=seed, invite_code=code)
        )


class Leave(GameEndpoint):
    @operation(
        "leave_game",
        scope="play",
        body=EmptyBody,
        answer=Game,
        refusals=["not_found", "not_seated", "not_open"],
    )
    def post(self, id: UUID) -> Game:
        """Free my seat before the deal, or decline an invitation.

        This cancels the game if I opened it, or if it is the rematch of a game of mine.
        """
        return self.show(tables.leave(game_id=id, player=self.player))


class Presence(GameEndpoint):
    @operation("end_presence", scope="play", status=204)
    def delete(self) -> None:
        """Be absent from my open tables at once, until my next call or open stream."""
        presence.depart(player_id=self.player.id)


class Rematch(GameEndpoint):
    @operation(
        "get_rematch_ruling",
        scope="read",
        answer=PlayRuling,
        refusals=["not_found", "not_seated", "not_finished"],
    )
    def get(self, id: UUID) -> PlayRuling:
        """Ask whether I may offer a rematch, and why not. Nothing is offered."""
        why = rematches.obstacle(game_id=id, player=self.player)
        return PlayRuling(False, why.code, why.detail) if why else PlayRuling(True, None, None)

    @operation(
        "rematch",
        scope="play",
        body=Seed,
        answer=Game,
        refusals=[*_SITTING_DOWN, "not_found", "not_seated", "not_finished", "not_open"],
    )
    def post(self, id: UUID) -> Game:
        """Open or join the next game of the series, with the same seats and terms."""
        return self.show(rematches.rematch(game_id=id, player=self.player, **self.body))
