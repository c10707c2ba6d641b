"""The routes that need no game: rule sets, the referee and the verifier."""

from accounts.api.endpoint import Endpoint, Json, operation
from games.api import inputs, schema
from games.engine import notation
from games.engine.cards import card_set, names
from games.engine.legality import legal_plays
from games.engine.play import apply, start
from games.engine.rulesets import RULESETS
from games.engine.state import Move
from games.engine.verify import Flaw, verify
from games.services.moves import refusals_as_problems
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.operations import page_of
from tienlen_service.plumbing.paging import PageQuery, page_of_list


class RuleSets(Endpoint):
    @operation("list_rulesets", scope=None, query=PageQuery, answer=page_of(schema.RuleSet))
    def get(self) -> Json:
        """List the rule sets."""
        results = [
            {"name": name, "description": say(*description), "rules": options}
            for name, (description, options) in RULESETS.items()
        ]
        return page_of_list(self.request, self.query, results)


class Referee(Endpoint):
    @operation(
        "referee",
        scope=None,
        body=inputs.Position,
        answer=schema.Ruling,
        refusals=schema.RULE_CODES,
        stateless=True,
        example={
            "hands": ["3S 9S 9H", "4D KH"],
            "moves": [{"seat": 0, "action": "play", "cards": "3S"}],
        },
    )
    def post(self) -> Json:
        """Judge any position. Nothing is stored."""
        body = self.body
        state = start(body["rules"], [card_set(hand) for hand in body["hands"]], body["opener"])
        for number, move in enumerate(body["moves"], 1):
            with refusals_as_problems(move=number):
                state = apply(state, Move(**move))
        seats = range(len(state.hands))
        return {
            "turn": state.turn,
            "table": notation.table_json(state.table),
            "legal_plays": [[names(play) for play in legal_plays(state, seat)] for seat in seats],
            "result": notation.result_json(state.result, body["stake"]),
        }


class Verify(Endpoint):
    @operation(
        "verify_record", scope=None, body=schema.Record, answer=schema.Verdict, stateless=True
    )
    def post(self) -> Json:
        """Check a game's record. Any JSON gets a verdict."""
        try:
            verify(self.json)
        except Flaw as flaw:
            problem = {"code": flaw.code, "move": flaw.move, "detail": say(*flaw.detail)}
            return {"valid": False, "problems": [problem]}
        return {"valid": True, "problems": []}
