"""The command's flags, and starting and stopping."""

import argparse
import os
import signal
import sys
from contextlib import closing, suppress

import httpx

from games.bots.arena.command import player_name, seconds
from games.bots.arena.match import PlayerError
from games.bots.levels import LEVELS
from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.engine.rulesets import RULESETS
from tienlen_client import ApiError, Client
from tienlen_client.terminal import with_scheme
from tienlen_service.cli.bot.limits import PROGRAMS, Limits
from tienlen_service.cli.bot.movers import Command, Level
from tienlen_service.cli.bot.session import Session

_NOT_A_PROGRAM = (
    "{name} is a person's account. Sign up a new one, and mark it with POST /api/v1/me/program."
)


def main(argv: list[str]) -> int:
    """0 after `--stop-after`, and 1 if the player or the service stopped it."""
    parser = _parser()
    options = vars(parser.parse_args(argv))
    url, player, timeout = (options.pop(name) for name in ("url", "player", "move_timeout"))
    limits = Limits(**options)
    if limits.min_turn > limits.max_turn:
        parser.error("--min-turn is more than --max-turn")
    if not (token := os.environ.get("TIENLEN_TOKEN", "").strip()):
        parser.error("set TIENLEN_TOKEN to a token of the program's account")
    # So that a service manager's stop also ends the player's processes.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with Client(with_scheme(url), token, attempts=4) as client:
            me = client.get_me()
            if not me.get("program"):
                raise PlayerError(_NOT_A_PROGRAM.format(name=me["username"]))
            mover = Level(player) if player in LEVELS else Command(player, timeout)
            with closing(mover):
                try:
                    Session(client, me, mover, limits).run()
                finally:
                    _go_offline(client)
    except (PlayerError, ApiError, httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        print(f"{parser.prog}: {url}: {error}", file=sys.stderr)
        return 1
    return 0


def _go_offline(client: Client) -> None:
    client.attempts = 1
    with suppress(ApiError, httpx.HTTPError):
        client.end_presence()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tienlen bot",
        description="Play all the games of the program whose token is in TIENLEN_TOKEN.",
    )
    add = parser.add_argument
    add("url", metavar="URL", help="the service's address")
    add("player", metavar="PLAYER", type=player_name, help=f"{', '.join(LEVELS)} or exec:COMMAND")
    add("--move-timeout", type=seconds, default=10.0, help="seconds for a command (default: 10)")
    add("--stop-after", metavar="N", type=_positive, help="exit once this many games have finished")

    add = parser.add_argument_group("invitations that it accepts").add_argument
    add("--games", metavar="N", type=_positive, default=4, help="tables at once (default: 4)")
    add("--max-stake", metavar="N", type=_whole, default=0, help="in chips (default: 0)")
    add("--min-turn", metavar="SECONDS", type=_whole, default=10, help="(default: 10)")
    add("--max-turn", metavar="SECONDS", type=_positive, default=1800, help="(default: 1800)")
    add("--ruleset", dest="rulesets", action="append", choices=RULESETS, help="may be repeated")
    add("--from", dest="hosts", action="append", metavar="NAME", help="may be repeated")

    add = parser.add_argument_group("games that it starts, under the first --ruleset").add_argument
    add("--seek", choices=[*LEVELS, PROGRAMS], help="whom to play whenever it has no game")
    add("--players", type=int, choices=range(MIN_SEATS, MAX_SEATS + 1), default=MAX_SEATS)
    return parser


def _whole(text: str, least: int = 0) -> int:
    if text.isdecimal() and int(text) >= least:
        return int(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, {least} or more")


def _positive(text: str) -> int:
    return _whole(text, 1)
