import pytest

from games.engine.cards import names, read_cards
from games.engine.deal import commitment_to, deal, shuffle
from games.engine.legality import legal_plays
from games.engine.notation import result_json, table_json
from games.engine.play import apply, start
from games.engine.rulesets import RULESETS, rules_for
from games.engine.state import Move
from tests.games.engine.positions import cards, cases, refusal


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


@pytest.mark.parametrize("case", cases("customs"), ids=lambda case: case["name"])
def test_worked_custom(case):
    result, expected = judge(case)["result"], case["expect"]["result"]
    if expected:
        # These cases leave out the places, and the amounts, which at a stake of 1 are the stakes.
        payments = [payment | {"amount": payment["stakes"]} for payment in expected["payments"]]
        expected = (
            {"places": result["places"], "instant_win": None} | expected | {"payments": payments}
        )
    assert result == expected


def test_rule_sets():
    defaults = {
        "place_prices": [2, 1],
        "three_of_spades_win": 1,
        "three_of_spades_left": 0,
        "covers": [],
    }
    expected = {name: options | defaults for name, options in cases("rulesets").items()}
    expected["southern_full"] = expected["southern_count"] | {
        "covers": ["frozen", "last_card"],
        "three_of_spades_win": 2,
        "three_of_spades_left": 5,
        "instant_wins": [
            "four_threes",
            "three_pairs_from_three",
            "dragon",
            "one_colour",
            "five_pair_run",
            "four_twos",
            "six_pairs",
        ],
    }
    assert {name: rules_for(name).as_options() for name in RULESETS} == expected
    assert {name: ruleset.options for name, ruleset in RULESETS.items()} == expected
