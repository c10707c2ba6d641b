"""Rule sets, a position for the referee, and the verdict on a record."""

from typing import Annotated, Any

from rest_framework.exceptions import ValidationError

from games.engine import flaws
from games.engine.notation import CardsJson, ResultJson, RulesJson, TableJson
from games.engine.rules import LARGEST_HAND, MAX_SEATS, MIN_SEATS
from games.engine.rulesets import DEFAULT_RULESET, RULESETS
from games.schemas.fields import MAX_STAKE, AnyMove, Cards, options_field, rules_in
from tienlen_service.plumbing.http.answers import Output, about
from tienlen_service.plumbing.http.fields import Choice, Input, Items, StrictInteger
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import invalid


class Flaw(Output):
    code: flaws.Code
    move: int | None
    detail: str


class Verdict(Output, omit_defaults=True):
    valid: bool
    problems: Annotated[list[Flaw], about("The first thing that differs, if any.")]
    warnings: Annotated[
        list[Flaw], about("In a valid record of format 1 or 2, timeouts that do not fit its clock.")
    ] = []


def flaw_of(flaw: flaws.Flaw) -> Flaw:
    return Flaw.of(flaw, detail=say(flaw.detail))


class RuleSet(Output):
    name: str
    description: str
    rules: RulesJson


class SeatMove(AnyMove):
    seat = StrictInteger(0, MAX_SEATS - 1)


class Moves(Items):
    def run_child_validation(self, data: Any) -> list[Any]:
        """Stops at the first bad move. DRF would word an error for each of a thousand."""
        moves = []
        for index, move in enumerate(data):
            try:
                moves.append(self.child.run_validation(move))
            except ValidationError as error:
                raise ValidationError({str(index): error.detail}) from None
        return moves


class Position(Input):
    ruleset = Choice([*RULESETS], default=DEFAULT_RULESET)
    options = options_field()
    stake = StrictInteger(0, MAX_STAKE, default=1)
    hands = Items(Cards(), least=MIN_SEATS, most=MAX_SEATS)
    opener = StrictInteger(
        0, MAX_SEATS - 1, default=None, allow_null=True, help_text="Leads anything."
    )
    moves = Moves(SeatMove(), most=1000, default=list)

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        hands = data["hands"]
        if not all(1 <= len(hand) <= LARGEST_HAND for hand in hands):
            raise invalid("hands", say("A hand has 1 to 18 cards."))
        if len(set().union(*hands)) != sum(map(len, hands)):
            raise invalid("hands", say("A card is given twice."))
        named = [("opener", data["opener"])]
        named += [("moves", move[key]) for move in data["moves"] for key in ("seat", "target")]
        for field, seat in named:
            if seat is not None and seat >= len(hands):
                raise invalid(field, say("There is no seat {seat}.", seat=seat))
        return data | {"rules": rules_in(data)}


class Ruling(Output):
    turn: int | None
    table: TableJson | None
    legal_plays: Annotated[list[list[CardsJson]], about("By seat.")]
    result: ResultJson | None
