"""The record's formats. Every new game is written in the latest, and all of them are read."""

from games.engine.rules import DEFAULTS, OPTIONS, SINCE, VALUES_SINCE, Rules

FORMATS = {f"tienlen-record/{number}": number for number in (1, 2, 3)}
LATEST = list(FORMATS)[-1]

MOVERS = ("player", "bot", "timeout", "order", "operator", "withdrawal")
RESIGNERS = ("operator", "withdrawal")
"""The movers that can only resign a seat."""


def binds_clock(format: str) -> bool:
    """Whether the header has the clock, timeouts must fit it, and `by` may be in `RESIGNERS`."""
    return FORMATS[format] >= 3


def options_in(format: str) -> set[str]:
    return {name for name in OPTIONS if SINCE[name] <= FORMATS[format]}


def can_hold(format: str, rules: Rules) -> bool:
    """Whether the format had every option and value that these rules use."""
    numbers = [SINCE[name] for name, value in DEFAULTS.items() if getattr(rules, name) != value]
    for (name, value), number in VALUES_SINCE.items():
        chosen = getattr(rules, name)
        if value in (chosen if isinstance(chosen, tuple) else (chosen,)):
            numbers.append(number)
    return max(numbers, default=1) <= FORMATS[format]
