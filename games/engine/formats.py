"""The record's formats. A game is recorded in the oldest one that can hold its rules."""

from games.engine.notation import Json
from games.engine.rules import DEFAULTS, OPTIONS, SINCE, VALUES_SINCE, Rules
from games.engine.rulesets import RULESETS, rules_for

PREFIX = "tienlen-record/"
LATEST = max(*SINCE.values(), *VALUES_SINCE.values())
FORMATS = {f"{PREFIX}{number}": number for number in range(1, LATEST + 1)}


def recorded(rules: Rules, ruleset: str) -> tuple[str, Json]:
    """The `format` and `rules` of a header. A newer rule set's name is a newer value too."""
    number = max(needed_by(rules), needed_by(rules_for(ruleset)) if ruleset in RULESETS else 1)
    options = rules.as_options()
    return f"{PREFIX}{number}", {name: options[name] for name in options_in(number)}


def needed_by(rules: Rules) -> int:
    """The first format that had all that these rules use."""
    numbers = [SINCE[name] for name, value in DEFAULTS.items() if getattr(rules, name) != value]
    for (name, value), number in VALUES_SINCE.items():
        chosen = getattr(rules, name)
        if value in (chosen if isinstance(chosen, tuple) else (chosen,)):
            numbers.append(number)
    return max(numbers, default=1)


def options_in(number: int) -> list[str]:
    return [name for name in OPTIONS if SINCE[name] <= number]
