"""Reading a game and playing it."""

from uuid import UUID

from accounts.api.endpoint import Json, operation
from games.api import inputs, schema
from games.api.endpoint import GameEndpoint
from games.engine import notation
from games.services import bots, moves, records, sittings
from tienlen_service.plumbing.operations import page_of
from tienlen_service.plumbing.paging import each, page

_SEATED = ("not_found", "not_seated", "not_started")


class Moves(GameEndpoint):
    @operation(
        "list_moves",
        scope=None,
        query=inputs.MovesQuery,
        answer=page_of(schema.Move),
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> Json:
        """List a game's moves, oldest first."""
        made = self.visible(id).game.moves.filter(number__gt=self.query.get("after_move", 0))
        return page(self.request, self.query, [made], ["number"], each(records.move_json))

    @operation(
        "make_move",
        scope="play",
        body=inputs.NewMove,
        answer=schema.Game,
        status=201,
        refusals=[*_SEATED, "stale_version", *schema.RULE_CODES],
        example={"action": "play", "cards": ["9S", "9H"], "version": 12},
    )
    def post(self, id: UUID) -> Json:
        """Play, pass, resign or peek. The answer is the game after the move."""
        return self.show(moves.submit(game_id=id, player=self.player, **self.body))


class Orders(GameEndpoint):
    @operation(
        "set_orders",
        scope="play",
        body=inputs.NewOrders,
        answer=schema.Game,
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
    def put(self, id: UUID) -> Json:
        """Replace my standing orders, which are carried out as soon as it is my turn."""
        return self.show(moves.set_orders(game_id=id, player=self.player, **self.body))


class Hint(GameEndpoint):
    @operation(
        "get_hint",
        scope="read",
        answer=schema.Hint,
        refusals=[*_SEATED, "game_over", "not_in_play", "not_your_turn"],
    )
    def get(self, id: UUID) -> Json:
        """Get the `medium` bot's move for me, when I play only bots and for no stake."""
        sitting = sittings.load(id)
        move = bots.hint(sitting=sitting, player=self.player)
        return notation.move_json(move) | {"version": sitting.game.version}


class Record(GameEndpoint):
    @operation(
        "get_record",
        scope=None,
        query=inputs.InviteQuery,
        answer=schema.Record,
        refusals=["not_found", "not_finished"],
    )
    def get(self, id: UUID) -> Json:
        """Get the record of a finished game."""
        sitting = self.visible(id)
        sitting.check_finished()
        return records.record_of(sitting, records.moves_of(sitting))
