"""`tienlen play`: the game in a terminal, built only on the client."""

import argparse
import os
import re
import sys
from collections.abc import Sequence

import httpx
from rich.text import Text

from tienlen_client import ApiError, Client, errors
from tienlen_client.terminal import tokens
from tienlen_client.terminal.screen import ask, name_of, show, tolerate_any_text
from tienlen_client.terminal.table import Table, is_my_turn
from tienlen_client.types import Game

CLIENT_ID = "tienlen-play"
_DAY = 24 * 3600


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("tienlen play", description="Play in the terminal.")
    parser.add_argument("url", metavar="URL", nargs="?", default="http://127.0.0.1:8000")
    parser.add_argument("--guest", action="store_true", help="if not signed in, play as a guest")
    parser.add_argument("--sign-out", action="store_true", help="revoke and forget the token")
    parser.add_argument("--ruleset", default="classic", help="of a new game (default: classic)")
    parser.add_argument("--level", default="medium", help="of its bots (default: medium)")
    options = parser.parse_args(arguments)
    url = with_scheme(options.url)
    tolerate_any_text()
    try:
        with Client(url, language=os.environ.get("LANG", "en")[:2], attempts=4) as client:
            client.token = tokens.read(client.url)
            if options.sign_out:
                _sign_out(client)
            else:
                _sign_in(client, as_guest=options.guest)
                _lobby(client, options)
    except (EOFError, KeyboardInterrupt):
        show("")
    except (ApiError, httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
        print(f"{url}: {error}", file=sys.stderr)
        return 1
    return 0


def with_scheme(url: str) -> str:
    if "://" in url:
        return url
    is_local = re.match(r"(localhost|127\.0\.0\.1|\[::1\])(:|/|$)", url, re.IGNORECASE)
    return f"http://{url}" if is_local else f"https://{url}"


def _is_signed_in(client: Client) -> bool:
    try:
        return bool(client.token and client.get_me())
    except errors.Unauthenticated:
        client.token = ""
        return False


def _sign_in(client: Client, *, as_guest: bool) -> None:
    if _is_signed_in(client):
        return
    if as_guest:
        client.token = client.sign_up(guest=True)["token"] or ""
    else:
        grant = client.start_sign_in(CLIENT_ID)
        show(f"To sign in, open {grant.url} and check that it shows {grant.user_code}")
        client.token = client.finish_sign_in(grant)
    tokens.write(client.url, client.token)


def _sign_out(client: Client) -> None:
    if _is_signed_in(client):
        client.revoke_current_token()
    tokens.write(client.url, "")
    show("Signed out.")


def _lobby(client: Client, options: argparse.Namespace) -> None:
    while True:
        me = client.get_me()
        show(f"\n{me['username']}, {me['balance']:,} chips")
        mine = sorted(client.list_games(mine=True, status="active"), key=is_my_turn, reverse=True)
        mine += [*client.list_games(mine=True, status="open"), *client.list_games(invited=True)]
        games = {str(number): game for number, game in enumerate(mine, 1)}
        for number, game in games.items():
            show(f"{number:>3}  ", _summary(game))
        typed = ask("A game's number, n for a new game against bots, or q to quit")
        try:
            if typed in ("q", "quit"):
                return
            if typed in ("n", "new"):
                bots, ruleset = [options.level.lower()] * 3, options.ruleset.lower()
                game = client.open_table(bots=bots, ruleset=ruleset, clock={"turn_seconds": _DAY})
                Table(client, game).play()
            elif chosen := games.get(typed):
                game = chosen if chosen["you"] else client.join_game(chosen["id"])
                Table(client, game).play()
            elif typed:
                show("There is no such game.")
        except ApiError as error:
            show(str(error))


def _summary(game: Game) -> Text:
    players = ", ".join(name_of(seat) for seat in game["seats"])
    terms = f"{players} ({game['ruleset']}, stake {game['stake']})"
    if not game["you"]:
        return Text(f"{terms}: an invitation. Choosing it sets {game['hold']:,} chips aside")
    if game["status"] == "open":
        return Text(f"{terms}: waiting for players")
    return Text.assemble(terms, (": your move", "bold") if is_my_turn(game) else "")
