"""The routes that need no game: rule sets and the referee."""

from accounts.views.base import Endpoint
from games.engine import notation
from games.engine.cards import card_set, names
from games.engine.legality import legal_plays
from games.engine.play import apply, start
from games.engine.rulesets import RULESETS, rules_for
from games.engine.state import Move
from games.schemas.fields import RULE_CODES
from games.schemas.rules import Position, RuleSet, Ruling
from games.services.moves import refusals_as_problems
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import PageQuery, page_of_list
from tienlen_service.plumbing.language import say


class RuleSets(Endpoint):
    @operation("list_rulesets", scope=None, query=PageQuery, answer=Page[RuleSet])
    def get(self) -> Page[RuleSet]:
        """List the rule sets."""
        results = [
            RuleSet(name, say(ruleset.description), rules_for(name).as_options())
            for name, ruleset in RULESETS.items()
        ]
        return page_of_list(self.request, self.query, results)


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
