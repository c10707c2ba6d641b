"""The Python that docs/research.md promises. Add to these lists, and never take from them."""

import inspect
import re
from operator import attrgetter

import pytest

from games import research
from games.research.environment import TienLenEnv
from tests.harness.services import ROOT

PAGE = (ROOT / "docs" / "research.md").read_text("utf-8")
PROMISED = {
    "rules_for": "ruleset, overrides",
    "deal": "deck, seats, rules",
    "start": "rules, hands",
    "apply": "state, move",
    "Refusal": "",
    "Move": "seat, action, cards, target",
    "played": "before, move, after",
    "seat_view": "state, seat",
    "read_turn": "line",
    "observe": "view, history",
    "legal_moves": "view",
    "PLAYS": "",
    "move_json": "move",
    "read_cards": "text",
    "card_set": "cards",
    "names": "cards",
}


def takes(function, promised):
    names, parameters = promised.split(", "), inspect.signature(function).parameters
    extra = list(parameters.values())[len(names) :]
    return list(parameters)[: len(names)] == names and all(p.default is not p.empty for p in extra)


def test_the_page_and_the_module_name_the_same_functions_and_arguments():
    table = PAGE.split("| Name | Gives |")[1].split("\n\n")[0]
    assert dict(re.findall(r"^\| `(\w+)\(?(.*?)\)?` ", table, re.MULTILINE)) == PROMISED
    assert set(research.__all__) == set(PROMISED)
    assert [n for n, args in PROMISED.items() if args and not takes(vars(research)[n], args)] == []
    assert takes(TienLenEnv, "ruleset, options, players, opponents, render_mode")


def test_the_pages_python_runs_and_has_every_promised_field(capsys):
    made = {}
    for block in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(block, made)
    assert len(re.findall(r"Place [1-4], and [+-]\d", capsys.readouterr().out)) == 2
    rows = re.findall(r"^\| `(.+?)` \| (.*) \|", PAGE.split("| Of | Fields |")[1], re.MULTILINE)
    assert len(rows) == 5
    for owner, fields in rows:
        attrgetter(*re.findall(r"\w+", fields))(eval(owner, made))


def test_cards_and_moves_convert_and_a_refusal_has_its_code():
    hands = [research.card_set(research.read_cards(text)) for text in ("3S 10H", "4S")]
    assert (hands[0], research.names(hands[0])) == (1 | 1 << 31, ["3S", "10H"])
    move = research.Move.play(0, 1 << 31)
    assert research.move_json(move) == {"action": "play", "cards": ["10H"], "target": None}
    with pytest.raises(research.Refusal) as refused:
        research.apply(research.start(research.rules_for("classic"), hands), move)
    assert refused.value.code == "must_open_with_lowest"
