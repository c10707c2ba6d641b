"""Reading a game and playing it."""

from typing import Annotated, Any
from uuid import UUID

from games.api.endpoint import GameEndpoint
from games.api.fields import RULE_CODES, AnyMove, Cards, InviteQuery, StreamQuery
from games.api.shown import Game
from games.engine import notation
from games.engine.notation import CardsJson
from games.engine.state import Action
from games.services import bots, moves, records, rulings, sittings
from games.services.records import MoveJson
from tienlen_service.plumbing.http.answers import Output, Page, about
from tienlen_service.plumbing.http.fields import Flag, Input, Whole
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import PageQuery, each, page
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import invalid

_SEATED = ("not_found", "not_seated", "not_started")


class MovesQuery(StreamQuery, PageQuery):
    pass


class NewMove(AnyMove):
    version = Whole(required=False, allow_null=True, help_text="Refuse if the game has moved on.")


class Moves(GameEndpoint):
    @operation(
        "list_moves",
        scope=None,
        query=MovesQuery,
        answer=Page[MoveJson],
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> Page[MoveJson]:
        """List a game's moves, oldest first."""
        made = self.visible(id).game.moves.filter(number__gt=self.query.get("after_move", 0))
        return page(self.request, self.query, [made], ["number"], each(records.move_json))

    @operation(
        "make_move",
        scope="play",
        body=NewMove,
        answer=Game,
        status=201,
        refusals=[*_SEATED, "stale_version", *RULE_CODES],
        reads_first=True,
        example={"action": "play", "cards": ["9S", "9H"], "version": 12},
    )
    def post(self, id: UUID) -> Game:
        """Play, pass, resign or peek. The answer is the game after the move."""
        return self.show(moves.submit(game_id=id, player=self.player, **self.body))


class NewOrders(Input):
    auto_pass = Flag(default=False, help_text="Pass whenever I have no legal play.")
    trick = Whole(default=None, allow_null=True, help_text="The present trick.")
    pass_trick = Flag(default=False, help_text="Pass until the trick ends.")
    play = Cards(default=None, allow_null=True, help_text="Play these at my next turn, if legal.")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if data["trick"] is None and (data["pass_trick"] or data["play"] is not None):
            raise invalid("trick", say("`play` and `pass_trick` need the present trick's number."))
        return data


class StandingOrders(GameEndpoint):
    @operation(
        "set_orders",
        scope="play",
        body=NewOrders,
        answer=Game,
        refusals=[
            *_SEATED,
            "stale_trick",
            "game_over",
            "not_in_play",
            "cards_not_held",
            "not_a_combination",
        ],
        example={"auto_pass": True, "trick": 3, "play": ["KH"]},
    )
    def put(self, id: UUID) -> Game:
        """Replace my standing orders, which are carried out as soon as it is my turn."""
        return self.show(moves.set_orders(game_id=id, player=self.player, **self.body))


class Hint(Output):
    """It can be submitted as it is."""

    action: Action
    cards: CardsJson
    target: int | None
    version: int


class Hints(GameEndpoint):
    @operation(
        "get_hint",
        scope="read",
        answer=Hint,
        refusals=[*_SEATED, "game_over", "not_in_play", "not_your_turn"],
    )
    def get(self, id: UUID) -> Hint:
        """Get the `medium` bot's move for me, when I play only bots and for no stake."""
        sitting = sittings.load(id)
        move = bots.hint(sitting=sitting, player=self.player)
        return Hint(**notation.move_json(move), version=sitting.game.version)


class RulingQuery(InviteQuery):
    cards = Cards(default=(), help_text="Split by commas. With none: why can I play nothing?")


class PlayRuling(Output):
    legal: bool
    code: Annotated[str | None, about("The code that the play would be refused with.")]
    detail: str | None


class Rulings(GameEndpoint):
    @operation("get_ruling", scope="read", query=RulingQuery, answer=PlayRuling, refusals=_SEATED)
    def get(self, id: UUID) -> PlayRuling:
        """Ask whether I may play these cards now, and why not. Nothing is played."""
        sitting = sittings.load(id)
        seat = sitting.own_seat(self.player)
        sitting.check_dealt()
        refusal = rulings.against(sitting.state, seat.number, self.query["cards"])
        if refusal is None:
            return PlayRuling(True, None, None)
        return PlayRuling(False, refusal.code, say(refusal.detail))
