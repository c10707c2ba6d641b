"""The routes that need no game: rule sets and the referee."""

from typing import Annotated, Any

from rest_framework.exceptions import ValidationError

from accounts.api.endpoint import Endpoint
from games.api.fields import MAX_STAKE, RULE_CODES, AnyMove, Cards, options_field, rules_in
from games.engine import notation
from games.engine.cards import card_set, names
from games.engine.legality import legal_plays
from games.engine.notation import CardsJson, ResultJson, RulesJson, TableJson
from games.engine.play import apply, start
from games.engine.rules import LARGEST_HAND, MAX_SEATS, MIN_SEATS
from games.engine.rulesets import DEFAULT_RULESET, RULESETS, rules_for
from games.engine.state import Move
from games.services.moves import refusals_as_problems
from tienlen_service.plumbing.http.answers import Output, Page, about
from tienlen_service.plumbing.http.fields import (
    Choice,
    Input,
    Items,
    Whole,
)
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import PageQuery, page_of_list
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import invalid


class RuleSet(Output):
    name: str
    description: str
    rules: RulesJson


class RuleSets(Endpoint):
    @operation("list_rulesets", scope=None, query=PageQuery, answer=Page[RuleSet])
    def get(self) -> Page[RuleSet]:
        """List the rule sets."""
        results = [
            RuleSet(name, say(ruleset.description), rules_for(name).as_options())
            for name, ruleset in RULESETS.items()
        ]
        return page_of_list(self.request, self.query, results)


class SeatMove(AnyMove):
    seat = Whole(0, MAX_SEATS - 1)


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
    stake = Whole(0, MAX_STAKE, default=1)
    hands = Items(Cards(), least=MIN_SEATS, most=MAX_SEATS)
    opener = Whole(0, MAX_SEATS - 1, default=None, allow_null=True, help_text="Leads anything.")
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


class Referee(Endpoint):
    @operation(
        "referee",
        scope=None,
        body=Position,
        answer=Ruling,
        refusals=RULE_CODES,
        stateless=True,
        example={
            "hands": ["3S 9S 9H", "4D KH"],
            "moves": [{"seat": 0, "action": "play", "cards": "3S"}],
        },
    )
    def post(self) -> Ruling:
        """Judge any position. Nothing is stored."""
        body = self.body
        state = start(body["rules"], [card_set(hand) for hand in body["hands"]], body["opener"])
        for number, move in enumerate(body["moves"], 1):
            with refusals_as_problems(move=number):
                state = apply(state, Move(**move))
        seats = range(len(state.hands))
        return Ruling(
            turn=state.turn,
            table=notation.table_json(state.table),
            legal_plays=[[names(play) for play in legal_plays(state, seat)] for seat in seats],
            result=notation.result_json(state.result, body["stake"]),
        )
