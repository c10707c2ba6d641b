"""The record's formats. Every new game is written in the latest, and all of them are read."""

from typing import get_args

from games.engine.notation import Json
from games.engine.rules import SINCE, CustomaryWin

FORMATS = {f"tienlen-record/{number}": number for number in (1, 2, 3)}
LATEST = list(FORMATS)[-1]

MOVERS = ("player", "bot", "timeout", "order", "operator", "withdrawal")
RESIGNERS = ("operator", "withdrawal")
"""The movers that can only resign a seat."""


def binds_clock(format: str) -> bool:
    """Whether the header has the clock, timeouts must fit it, and `by` may be in `RESIGNERS`."""
    return FORMATS[format] >= 3


def fits(format: str, options: Json) -> bool:
    """Whether these valid options are exactly the format's, with no value that came later."""
    number = FORMATS[format]
    if number == 1 and set(options["instant_wins"]) & set(get_args(CustomaryWin)):
        return False
    return options.keys() == {name for name, since in SINCE.items() if since <= number}
