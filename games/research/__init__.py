"""The Python names that are promised to researchers (docs/research.md). All others may change.

`games.research.environment` also needs PettingZoo.
"""

from games.bots.arena.reading import read_turn
from games.engine.cards import card_set, names, read_cards
from games.engine.deal import deal
from games.engine.notation import move_json
from games.engine.play import apply, played, start
from games.engine.refusals import Refusal
from games.engine.rulesets import rules_for
from games.engine.state import Move
from games.engine.view import seat_view
from games.research.encoding import PLAYS, legal_moves, observe

__all__ = [
    "PLAYS",
    "Move",
    "Refusal",
    "apply",
    "card_set",
    "deal",
    "legal_moves",
    "move_json",
    "names",
    "observe",
    "played",
    "read_cards",
    "read_turn",
    "rules_for",
    "seat_view",
    "start",
]
