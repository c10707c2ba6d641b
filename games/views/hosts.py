"""How a table's creator arranges its seats before the deal."""

from uuid import UUID

from games.schemas.game import Game
from games.schemas.tables import Invitation, NewBot
from games.services import house, tables
from games.views.base import GameEndpoint
from tienlen_service.plumbing.http.operations import operation

_REFUSALS = ("not_found", "not_open")


class Bots(GameEndpoint):
    @operation(
        "add_bot",
        scope="play",
        body=NewBot,
        answer=Game,
        refusals=[*_REFUSALS, house.HOUSE_LIMIT],
        example={"level": "easy"},
    )
    def post(self, id: UUID) -> Game:
        """Fill a free seat of my table with a bot."""
        return self.show(tables.add_bot(game_id=id, player=self.player, **self.body))


class Invite(GameEndpoint):
    @operation(
        "invite",
        scope="play",
        body=Invitation,
        answer=Game,
        refusals=_REFUSALS,
        example={"username": "minh"},
    )
    def post(self, id: UUID) -> Game:
        """Keep a free seat of my table for a player."""
        return self.show(tables.invite(game_id=id, player=self.player, **self.body))


class OneSeat(GameEndpoint):
    @operation("clear_seat", scope="play", answer=Game, refusals=[*_REFUSALS, "already_seated"])
    def delete(self, id: UUID, seat: int) -> Game:
        """Take back an invitation to my table, or send away a bot or a player whom I have blocked.

        In a rematch too. Whoever takes the seat starts the series' score at 0.
        """
        return self.show(tables.clear_seat(game_id=id, player=self.player, seat=seat))
