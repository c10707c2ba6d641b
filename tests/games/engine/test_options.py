import random

import pytest

from games.engine.options import BadOption, read_rules, stored_rules
from games.engine.payments import most_at_risk
from games.engine.rulesets import rules_for
from tests.games.engine.positions import random_options

PRICES = {"black_two": 1, "red_two": 2, "three_pairs": 3, "quad": 4, "four_pairs": 6, "frozen": 4}


@pytest.mark.parametrize(
    ("option", "overrides"),
    [
        ("wild_cards", {"wild_cards": True}),
        ("three_player_deal", {"three_player_deal": 14}),
        ("three_player_deal", {"three_player_deal": 13.5}),
        ("first_lead", {"first_lead": ["winner"]}),
        ("jump_in", {"jump_in": 1}),
        ("peeks", {"peeks": True}),
        ("peeks", {"peeks": 4}),
        ("scoring", {"scoring": None}),
        ("bombs", {"bombs": []}),
        ("bombs", {"bombs": {"triple": ["twos:1"]}}),
        ("bombs", {"bombs": {"pair_run:10": ["twos:1"]}}),
        ("bombs", {"bombs": {"quad_run:5": ["twos:1"]}}),
        ("bombs", {"bombs": {"quad": []}}),
        ("bombs", {"bombs": {"quad": "twos:1"}}),
        ("bombs", {"bombs": {"quad": ["twos:4"]}}),
        ("bombs", {"bombs": {"quad": ["quad"]}}),
        ("bombs", {"bombs": {"quad": ["pair_run:3"]}}),
        ("bombs", {"bombs": {"quad": ["twos:1", "twos:1"]}}),
        ("bombs", {"bombs": {"quad": [{}]}}),
        ("bombs", {"pair_runs": False}),
        ("interrupts", {"interrupts": ["pair_run:4"]}),
        ("interrupts", {"interrupts": ["quad", "quad"]}),
        ("interrupts", {"bombs": {}, "interrupts": ["quad"]}),
        ("instant_wins", {"instant_wins": ["flush"]}),
        ("instant_wins", {"instant_wins": ["dragon", "dragon"]}),
        ("instant_win_price", {"instant_win_price": 0}),
        ("penalties", {"penalties": PRICES}),
        ("penalties", {"penalties": {"quad": 4}, "loss_cap": 5}),
        ("penalties", {"penalties": PRICES | {"quad": 101}, "loss_cap": 5}),
        ("penalties", {"penalties": PRICES | {"triple": 1}, "loss_cap": 5}),
        ("place_prices", {"place_prices": [2]}),
        ("place_prices", {"place_prices": [2, 1, 0]}),
        ("place_prices", {"place_prices": [101, 1]}),
        ("place_prices", {"place_prices": [2, True]}),
        ("three_of_spades_win", {"three_of_spades_win": 0, "loss_cap": 5}),
        ("three_of_spades_win", {"three_of_spades_win": 2}),
        ("three_of_spades_left", {"three_of_spades_left": 1}),
        ("covers", {"covers": ["frozen"]}),
        ("covers", {"covers": ["frozen", "frozen"], "loss_cap": 5}),
        ("loss_cap", {"loss_cap": 0}),
        ("loss_cap", {"loss_cap": 1001}),
    ],
)
def test_a_bad_option_is_refused_by_name(option, overrides):
    with pytest.raises(BadOption) as refused:
        rules_for("classic", overrides)
    assert refused.value.option == option
    assert all(option in refused.value.detail.to(language) for language in ("en", "vi"))


def test_rules_survive_their_json_form():
    rng = random.Random(3)
    for _ in range(100):
        options = random_options(rng)
        assert read_rules(options).as_options() == options


@pytest.mark.parametrize(
    ("options", "seats", "stakes"),
    [
        ({}, 4, 3),
        ({}, 2, 1),
        ({"scoring": "ranked"}, 4, 2),
        ({"scoring": "ranked", "place_prices": [1, 5]}, 4, 5),
        ({"scoring": "per_card"}, 4, 13),
        ({"scoring": "per_card"}, 3, 18),
        ({"scoring": "per_card", "three_player_deal": 13}, 3, 13),
        ({"scoring": "winner_takes_all", "instant_win_price": 9}, 4, 1),
        ({"instant_wins": ["dragon"], "instant_win_price": 9}, 4, 9),
        ({"loss_cap": 50}, 4, 50),
    ],
)
def test_the_hold(options, seats, stakes):
    assert most_at_risk(rules_for("classic", options), seats) == stakes


def test_stored_rules_are_read_once_and_never_mistaken_for_others():
    rng = random.Random(8)
    for options in [random_options(rng) for _ in range(50)]:
        assert stored_rules(options) == read_rules(options)
        assert stored_rules(options) is stored_rules(dict(options))


def test_a_whole_number_may_be_written_with_a_point():
    whole = {"loss_cap": 100, "three_player_deal": 13, "place_prices": [3, 1]}
    pointed = {"loss_cap": 100.0, "three_player_deal": 13.0, "place_prices": [3.0, 1.0]}
    assert repr(rules_for("southern", pointed)) == repr(rules_for("southern", whole))
    for value in (100.5, float("inf"), float("nan")):
        with pytest.raises(BadOption, match="not a whole number"):
            rules_for("southern", {"loss_cap": value})
