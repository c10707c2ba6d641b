"""How a table's creator arranges its seats before the deal."""

from uuid import UUID

from accounts.api.fields import Username
from games.api.endpoint import GameEndpoint
from games.api.shown import Game
from games.bots.levels import LEVELS
from games.engine.rules import MAX_SEATS
from games.services import house, tables
from tienlen_service.plumbing.http.fields import Choice, Input, Whole
from tienlen_service.plumbing.http.operations import operation

_REFUSALS = ("not_found", "not_open")


class NewBot(Input):
    level = Choice(LEVELS)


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


class Invitation(Input):
    username = Username()
    seat = Whole(
        0, MAX_SEATS - 1, required=False, allow_null=True, help_text="A free one; else the first."
    )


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
        """Take back an invitation to my table, or send a bot away.

        In a rematch too. Whoever takes the seat starts the series' score at 0.
        """
        return self.show(tables.clear_seat(game_id=id, player=self.player, seat=seat))
