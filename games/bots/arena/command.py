"""The `tienlen arena` command."""

import argparse
import json
import math
import sys
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import track

from games.bots.arena.figures import Figures, Interval, figures_of
from games.bots.arena.match import Finished, PlayerError, play_deals
from games.bots.arena.players import EXEC, seated
from games.bots.arena.records import record_of
from games.bots.levels import LEVELS
from games.engine.options import BadOption
from games.engine.rules import MAX_SEATS, MIN_SEATS, Rules
from games.engine.rulesets import DEFAULT_RULESET, RULESETS, rules_for

_DAY = 24 * 60 * 60


def main(argv: list[str]) -> int:
    """0 after a whole run, and 1 if a player stopped it. Bad arguments exit with 2."""
    parser = _parser()
    arguments = parser.parse_args(argv)
    try:
        rules = rules_for(arguments.ruleset, arguments.options)
    except BadOption as error:
        parser.error(f"argument --options: {error}")
    try:
        figures = _run(arguments, rules)
    except PlayerError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        if not arguments.records:
            raise
        parser.error(f"argument --records: cannot write {arguments.records}: {error.strerror}")
    except KeyboardInterrupt:
        return 130
    print(json.dumps(figures._asdict()) if arguments.json else _report(arguments, figures))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tienlen arena",
        description="Play HERO against copies of FIELD, each deal once from every seat. "
        f"A player is {', '.join(LEVELS)} or {EXEC}COMMAND.",
    )
    add = parser.add_argument
    add("hero", metavar="HERO", type=player_name, help="the player that is measured")
    add("field", metavar="FIELD", type=player_name, help="the player in every other seat")
    add("--games", type=_games, default=1000, help="rounded up to whole deals (default: 1000)")
    add("--ruleset", choices=RULESETS, default=DEFAULT_RULESET, help="(default: %(default)s)")
    add("--options", type=_options, metavar="JSON", help="overrides of the rule set's options")
    add("--players", type=int, choices=range(MIN_SEATS, MAX_SEATS + 1), default=MAX_SEATS)
    add("--seed", type=int, default=0, help="chooses the deals (default: 0)")
    add("--move-timeout", type=seconds, default=10.0, help="seconds for a program (default: 10)")
    add("--records", metavar="FILE", type=Path, help="write each game's record as a line of JSON")
    add("--json", action="store_true", help="print the figures as one JSON object")
    return parser


def _run(arguments: argparse.Namespace, rules: Rules) -> Figures:
    console = Console(stderr=True)
    deals = math.ceil(arguments.games / arguments.players)
    names = [arguments.hero, *[arguments.field] * (arguments.players - 1)]
    with ExitStack() as stack:
        with console.status("Getting the players ready"):
            hero, *field = [stack.enter_context(seated(n, arguments.move_timeout)) for n in names]
        records = arguments.records and stack.enter_context(arguments.records.open("w"))

        def keep(finished: Finished) -> None:
            if records:
                print(json.dumps(record_of(finished, arguments.move_timeout)), file=records)

        played = play_deals(hero, field, arguments.ruleset, rules, arguments.seed, keep)
        outcomes = islice(played, deals)
        # Redrawn between deals: a drawing thread's time would be counted as the hero's.
        progress = track(outcomes, "Playing", deals, auto_refresh=False, console=console)
        return figures_of(list(progress))


def _report(arguments: argparse.Namespace, figures: Figures) -> str:
    def line(label: str, value: float, interval: Interval | None, form: str) -> str:
        between = f"  (95%: {interval[0]:{form}} to {interval[1]:{form}})" if interval else ""
        return f"{label:<14}{value:>8{form}}{between}"

    return "\n".join(
        [
            f"{arguments.hero} against {arguments.players - 1} × {arguments.field}, "
            f"{arguments.ruleset}, {figures.games:,} games, par {1 / arguments.players:.0%}",
            line("First", figures.win_rate, figures.win_rate_95, ".1%"),
            line("Last", figures.last_rate, figures.last_rate_95, ".1%"),
            line("Stakes a game", figures.stakes_per_game, figures.stakes_per_game_95, ".3f"),
            line("ms a move", figures.ms_per_move, None, ".2f"),
        ]
    )


def player_name(text: str) -> str:
    if text in LEVELS or (text.startswith(EXEC) and text.removeprefix(EXEC).strip()):
        return text
    raise argparse.ArgumentTypeError(f"{text!r} is not {', '.join(LEVELS)} or {EXEC}COMMAND")


def _games(text: str) -> int:
    if text.isdecimal() and 0 < int(text) <= 10**9:
        return int(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 1,000,000,000")


def seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= _DAY:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0, up to a day")


def _options(text: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(options := json.loads(text), dict):
            return options
    raise argparse.ArgumentTypeError('give a JSON object, such as \'{"scoring": "ranked"}\'')
