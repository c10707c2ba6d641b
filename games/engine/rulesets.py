"""The named rule sets. They are only data: no code asks which one a game uses."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from games.engine.options import read_rules
from games.engine.rules import Rules
from tienlen_service.plumbing.messages import Message


class RuleSet(NamedTuple):
    description: Message
    options: Mapping[str, Any]


_CLASSIC: dict[str, Any] = {
    "three_player_deal": 17,
    "first_lead": "winner",
    "pair_runs": True,
    "twos_in_runs": False,
    "follow_suit": False,
    "finish_on_two": True,
    "pass_locks_out": True,
    "bombs": {
        "pair_run:3": ["twos:1"],
        "quad": ["twos:1"],
        "pair_run:5": ["twos:2"],
        "quad_run:2": ["twos:2"],
        "pair_run:7": ["twos:3"],
        "quad_run:3": ["twos:3"],
    },
    "interrupts": [],
    "jump_in": False,
    "peeks": 0,
    "instant_wins": [],
    "instant_win_price": 1,
    "scoring": "loser_pays",
    "penalties": None,
    "loss_cap": None,
}

_STREET = _CLASSIC | {
    "bombs": _CLASSIC["bombs"] | {"quad": ["twos:1", "twos:2"], "pair_run:5": ["twos:2", "twos:3"]},
    "jump_in": True,
    "peeks": 1,
}

_THIRTEEN = _CLASSIC | {
    "three_player_deal": 13,
    "twos_in_runs": True,
    "bombs": {
        "pair_run:3": ["twos:1"],
        "quad": ["twos:1"],
        "pair_run:4": ["twos:2"],
        "pair_run:5": ["twos:3"],
    },
}

_SOUTHERN = _CLASSIC | {
    "three_player_deal": 13,
    "bombs": {
        "pair_run:3": ["twos:1"],
        "quad": ["twos:1", "twos:2", "pair_run:3"],
        "pair_run:4": ["twos:1", "twos:2", "pair_run:3", "quad"],
    },
    "interrupts": ["pair_run:4"],
    "instant_wins": ["dragon", "five_pair_run", "four_twos", "six_pairs"],
    "instant_win_price": 4,
    "scoring": "ranked",
    "penalties": {
        "black_two": 1,
        "red_two": 2,
        "three_pairs": 3,
        "quad": 4,
        "four_pairs": 6,
        "frozen": 4,
    },
    "loss_cap": 20,
}

_SOUTHERN_COUNT = _SOUTHERN | {
    "instant_win_price": 26,
    "scoring": "per_card",
    "penalties": {
        "black_two": 5,
        "red_two": 10,
        "three_pairs": 10,
        "quad": 20,
        "four_pairs": 30,
        "frozen": 26,
    },
    "loss_cap": 100,
}

_SOUTHERN_FULL = _SOUTHERN_COUNT | {
    "instant_wins": [
        "four_threes",
        "three_pairs_from_three",
        "dragon",
        "one_colour",
        "five_pair_run",
        "four_twos",
        "six_pairs",
    ],
    "three_of_spades_win": 2,
    "three_of_spades_left": 5,
    "covers": ["frozen", "last_card"],
}

_NORTHERN = _CLASSIC | {
    "three_player_deal": 13,
    "pair_runs": False,
    "follow_suit": True,
    "finish_on_two": False,
    "bombs": {"quad": ["twos:1"]},
    "scoring": "per_card",
    "penalties": {
        "black_two": 2,
        "red_two": 2,
        "three_pairs": 0,
        "quad": 4,
        "four_pairs": 0,
        "frozen": 26,
    },
    "loss_cap": 50,
}

DEFAULT_RULESET = "classic"


def _ruleset(options: Mapping[str, Any], description: Message) -> RuleSet:
    return RuleSet(description, read_rules(options).as_options())


RULESETS = {
    "classic": _ruleset(
        _CLASSIC,
        Message(
            "The loser pays everyone. Slams of 3, 5 and 7 pairs, or 1, 2 and 3 quads, beat one, "
            "two and three twos. Three players get 17 cards."
        ),
    ),
    "street": _ruleset(
        _STREET,
        Message("Classic with stronger bombs, where you may peek once and play out of turn."),
    ),
    "thirteen": _ruleset(
        _THIRTEEN,
        Message(
            "The common English-language rules: 3, 4 and 5 pairs beat one, two and three twos, "
            "and a two may top a run."
        ),
    ),
    "southern": _ruleset(
        _SOUTHERN,
        Message("Miền Nam, paid by place, with chops, leftovers, frozen seats and instant wins."),
    ),
    "southern_count": _ruleset(
        _SOUTHERN_COUNT,
        Message("Miền Nam, paid by the card: the game stops when the first seat goes out."),
    ),
    "northern": _ruleset(
        _NORTHERN,
        Message("Miền Bắc: follow suit and colour, never finish on a two, and pay by the card."),
    ),
    "southern_full": _ruleset(
        _SOUTHERN_FULL,
        Message(
            "Miền Nam, paid by the card, with every custom: covering for the table, the three of "
            "spades and seven instant wins."
        ),
    ),
}


def rules_for(ruleset: str, overrides: Mapping[str, Any] | None = None) -> Rules:
    """A rule set's rules, where each override replaces its option's whole value."""
    return read_rules({**RULESETS[ruleset].options, **(overrides or {})})


def house_rules(ruleset: str, rules: Rules) -> dict[str, Any]:
    """The options that differ from the rule set's, in their JSON form."""
    usual = RULESETS[ruleset].options
    return {
        name: value
        for name, value in rules.as_options().items()
        if _unordered(name, value) != _unordered(name, usual[name])
    }


def _unordered(option: str, value: Any) -> Any:
    """Without the order of those lists in which it means nothing."""
    if option == "bombs":
        return {bomb: set(targets) for bomb, targets in value.items()}
    return set(value) if option in ("interrupts", "covers") else value
