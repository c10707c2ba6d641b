"""Reading a game and playing it."""

from uuid import UUID

from accounts.services.token_limits import OVER_TOKEN_LIMIT
from games.engine import notation
from games.schemas.fields import RULE_CODES
from games.schemas.game import Game
from games.schemas.play import Hint, MovesQuery, NewMove, NewOrders, PlayRuling, RulingQuery
from games.services import bots, moves, records, rulings, sittings
from games.services.records import MoveJson
from games.views.base import GameEndpoint
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import each, page
from tienlen_service.plumbing.language import say

_SEATED = ("not_found", "not_seated", "not_started")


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
        refusals=[*_SEATED, "stale_version", OVER_TOKEN_LIMIT, *RULE_CODES],
        example={"action": "play", "cards": ["9S", "9H"], "version": 12},
    )
    def post(self, id: UUID) -> Game:
        """Play, pass, resign or peek. The answer is the game after the move."""
        return self.show(moves.submit(game_id=id, player=self.player, **self.body))


class StandingOrders(GameEndpoint):
    @operation(
        "set_orders",
        scope="play",
        body=NewOrders,
        answer=Game,
        refusals=[
            *_SEATED,
            OVER_TOKEN_LIMIT,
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


class Hints(GameEndpoint):
    @operation(
        "get_hint",
        scope="read",
        answer=Hint,
        refusals=[*_SEATED, "game_over", "not_in_play", "not_your_turn"],
    )
    def get(self, id: UUID) -> Hint:
        """Get a good move for me, when I play only bots and for no stake."""
        self.check_sees_hands()
        sitting = sittings.load(id)
        move = bots.hint(sitting=sitting, player=self.player)
        return Hint(**notation.move_json(move), version=sitting.game.version)


class Rulings(GameEndpoint):
    @operation("get_ruling", scope="read", query=RulingQuery, answer=PlayRuling, refusals=_SEATED)
    def get(self, id: UUID) -> PlayRuling:
        """Ask whether I may play these cards now, and why not. Nothing is played."""
        self.check_sees_hands()
        sitting = sittings.load(id)
        seat = sitting.own_seat(self.player)
        sitting.check_dealt()
        refusal = rulings.against(sitting.state, seat.number, self.query["cards"])
        if refusal is None:
            return PlayRuling(True, None, None)
        return PlayRuling(False, refusal.code, say(refusal.detail))
