"""What a game cost and why, and what resigning it would."""

from uuid import UUID

from games.engine.play import apply
from games.engine.reckoning import cost_of_resigning, reckon_game
from games.engine.state import Move
from games.schemas.fields import InviteQuery
from games.schemas.reckoning import Reckoning, Resignation
from games.services import records, sittings
from games.services.debts import debt_of
from games.services.moves import refusals_as_problems
from games.views.base import GameEndpoint
from tienlen_service.plumbing.http.operations import operation


class OneReckoning(GameEndpoint):
    @operation(
        "get_reckoning",
        scope=None,
        query=InviteQuery,
        answer=Reckoning,
        refusals=["not_found", "not_finished"],
    )
    def get(self, id: UUID) -> Reckoning:
        """Explain each payment of a finished game, and each debt that was cut or waived."""
        sitting = self.visible(id)
        sitting.check_finished()
        lines = reckon_game(sitting.state, records.history_of(sitting))
        return Reckoning([debt_of(line, sitting.game.stake) for line in lines])


class CostOfResigning(GameEndpoint):
    @operation(
        "get_resignation",
        scope="read",
        answer=Resignation,
        refusals=[
            *("not_found", "not_seated", "not_started"),
            *("game_over", "not_in_play", "cannot_resign"),
        ],
    )
    def get(self, id: UUID) -> Resignation:
        """Ask what I would pay if I resigned now. Nothing is played."""
        self.check_sees_hands()
        sitting = sittings.load(id)
        seat = sitting.own_seat(self.player).number
        sitting.check_dealt()
        state, rules = sitting.state, sitting.rules
        with refusals_as_problems():
            after = apply(state, Move(seat, "resign"))
        ends, has_customs = bool(after.result), bool(rules.covers) or rules.three_of_spades_win > 1
        lines = cost_of_resigning(state, seat, records.history_of(sitting))
        return Resignation(
            place=after.places[seat] or 0,
            ends_game=ends,
            debts=[debt_of(line, sitting.game.stake, payee_known=ends) for line in lines],
            may_rise=has_customs and 1 not in after.places,
        )
