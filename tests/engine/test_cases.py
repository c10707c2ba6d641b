import pytest

from games.engine.cards import names, read_cards
from games.engine.deal import commitment_to, deal, shuffle
from games.engine.legality import legal_plays
from games.engine.notation import result_json, table_json
from games.engine.play import apply, start
from games.engine.rulesets import RULESETS, rules_for
from games.engine.state import Move
from tests.engine.positions import cards, cases, refusal


def judge(case):
    rules = rules_for(case["ruleset"], case.get("options"))
    state = start(rules, [cards(hand) for hand in case["hands"]], case.get("opener"))
    for number, given in enumerate(case["moves"], 1):
        named = read_cards(given.get("cards", []))
        move = Move(given["seat"], given["action"], named, given.get("target"))
        if refused := refusal(state, move):
            return {"code": refused.code, "move": number}
        state = apply(state, move)
    return {
        "turn": state.turn,
        "table": table_json(state.table),
        "legal_plays": [list(map(names, legal_plays(state, s))) for s in range(len(state.hands))],
        "result": result_json(state.result, case.get("stake", 1)),
    }


@pytest.mark.parametrize("case", cases("games"), ids=lambda case: case["name"])
def test_worked_game(case):
    answer = judge(case)
    assert {key: answer.get(key, "missing") for key in case["expect"]} == case["expect"]


@pytest.mark.parametrize("case", cases("shuffles"))
def test_shuffle_vector(case):
    seed = bytes.fromhex(case["server_seed"])
    deck = shuffle(seed, case["client_seeds"])
    hands = deal(deck, len(case["client_seeds"]), rules_for(case["ruleset"]))
    assert commitment_to(seed) == case["commitment"]
    assert deck == case["deck"]
    assert [names(hand) for hand in hands] == case["hands"]


def test_rule_sets():
    assert {name: rules_for(name).as_options() for name in RULESETS} == cases("rulesets")
