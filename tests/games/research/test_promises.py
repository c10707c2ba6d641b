"""The Python that docs/research.md promises. Add to these lists, and never take from them."""

import inspect
import pickle
import re
from operator import attrgetter

import numpy as np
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


def street_game():
    rules = research.rules_for("street")
    return research.start(rules, research.deal(list(range(52)), 4, rules))


@pytest.mark.parametrize("seats", [3, 4])
def test_a_deck_may_be_shuffled_by_numpy(seats):
    rules, deck = research.rules_for("classic"), np.random.default_rng(1).permutation(52)
    hands = research.deal(deck.astype(np.int8), seats, rules)
    assert hands == research.deal(deck.tolist(), seats, rules)
    assert {type(hand) for hand in hands} == {int}


@pytest.mark.parametrize(
    "move", [(0, "Peek", (), 1), (0, "Play", (0,)), (-1, "resign"), (4, "pass")]
)
def test_a_move_with_no_such_action_or_seat_is_an_error(move):
    with pytest.raises(ValueError, match="needs a seat of this game, and an action"):
        research.apply(street_game(), research.Move(*move))


def test_a_refusal_can_come_back_from_another_process():
    with pytest.raises(research.Refusal) as refused:
        research.apply(street_game(), research.Move(0, "pass"))
    copy = pickle.loads(pickle.dumps(refused.value))
    assert (copy.code, str(copy)) == ("must_lead", str(refused.value))
