"""Finding, opening, joining and leaving tables."""

from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from accounts.api.endpoint import Json, operation
from accounts.api.inputs import Nothing
from accounts.models import Player
from games.api import inputs, schema
from games.api.endpoint import GameEndpoint
from games.models import Game, Seat
from games.services import quick, rematches, tables
from tienlen_service.plumbing.operations import page_of
from tienlen_service.plumbing.paging import NEWEST_FIRST, PageQuery, page

_SITTING_DOWN = ("insufficient_chips", "too_many_games")


class Games(GameEndpoint):
    @operation("list_games", scope=None, query=inputs.GamesQuery, answer=page_of(schema.Game))
    def get(self) -> Json:
        """List public games and mine, newest first."""
        query = self.query
        games = Game.objects.filter(
            **{k: query[k] for k in ("status", "ruleset", "series") if k in query}
        )
        if "player" in query:
            games = games.filter(
                _with_seat(player__in=Player.objects.identified_by(query["player"]), joined=True)
            )
        for name, seat in (
            ("mine", {"joined": True}),
            ("invited", {"joined": False, "unfinished": True}),
        ):
            if name in query:
                mine = _with_seat(player=self.player, **seat)
                games = games.filter(mine if query[name] else ~mine)
        visible = Q(private=False)
        if self.viewer:
            visible |= Q(Exists(Seat.objects.filter(game=OuterRef("pk"), player=self.viewer)))
        return page(self.request, query, [games.filter(visible)], NEWEST_FIRST, self.show_all)

    @operation(
        "open_table",
        scope="play",
        body=inputs.NewTable,
        answer=schema.Game,
        status=201,
        refusals=_SITTING_DOWN,
        example={"ruleset": "southern", "stake": 5, "bots": ["medium", "medium", "expert"]},
    )
    def post(self) -> Json:
        """Open a table.

        I take seat 0, `invite` keeps the next seats, and `bots` take the last. A full table
        is dealt at once.
        """
        return self.show(tables.open_table(creator=self.player, **self.body))


class Turns(GameEndpoint):
    @operation("list_turns", scope="read", query=PageQuery, answer=page_of(schema.Game))
    def get(self) -> Json:
        """List the games that wait for my move, nearest deadline first."""
        waiting = Game.objects.filter(waiting_for=self.player)
        return page(self.request, self.query, [waiting], ["deadline", "id"], self.show_all)


class Quick(GameEndpoint):
    @operation(
        "quick_join",
        scope="play",
        body=inputs.QuickJoin,
        answer=schema.Game,
        refusals=[*_SITTING_DOWN, "not_open"],
        example={"ruleset": "southern", "players": 2},
    )
    def post(self) -> Json:
        """Join the oldest public table with these terms, or open one."""
        return self.show(quick.quick_join(player=self.player, **self.body))


class Join(GameEndpoint):
    @operation(
        "join_game",
        scope="play",
        body=inputs.Join,
        query=inputs.InviteQuery,
        answer=schema.Game,
        refusals=[*_SITTING_DOWN, "not_found", "not_open", "already_seated"],
        example={"client_seed": "chúc may mắn"},
    )
    def post(self, id: UUID) -> Json:
        """Take the seat kept for me, or the first free one. The last seat deals."""
        code, seed = (
            self.body.get("invite_code") or self.query["invite_code"],
            self.body["client_seed"],
        )
        return self.show(
            tables.join(game_id=id, player=self.player, client_seed=seed, invite_code=code)
        )


class Leave(GameEndpoint):
    @operation(
        "leave_game",
        scope="play",
        body=Nothing,
        answer=schema.Game,
        refusals=["not_found", "not_seated", "not_open"],
    )
    def post(self, id: UUID) -> Json:
        """Free my seat before the deal, or decline an invitation.

        This cancels the game if I opened it, or if it is a rematch.
        """
        return self.show(tables.leave(game_id=id, player=self.player))


class Bots(GameEndpoint):
    @operation(
        "add_bot",
        scope="play",
        body=inputs.NewBot,
        answer=schema.Game,
        refusals=["not_found", "not_open"],
        example={"level": "easy"},
    )
    def post(self, id: UUID) -> Json:
        """Fill a free seat of my table with a bot."""
        return self.show(tables.add_bot(game_id=id, player=self.player, **self.body))


class Rematch(GameEndpoint):
    @operation(
        "rematch",
        scope="play",
        body=inputs.Seed,
        answer=schema.Game,
        refusals=[*_SITTING_DOWN, "not_found", "not_seated", "not_finished", "not_open"],
    )
    def post(self, id: UUID) -> Json:
        """Open or join the next game of the series, with the same seats and terms."""
        return self.show(rematches.rematch(game_id=id, player=self.player, **self.body))


def _with_seat(**seat: Any) -> Q:
    return Q(id__in=Seat.objects.filter(**seat).values("game"))
