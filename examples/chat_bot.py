"""A chat bot that plays for many users. Its chat is lines of `USER COMMAND` on standard input.

python examples/chat_bot.py http://127.0.0.1:8000 CLIENT_ID users.db

The commands are `login`, `challenge USER STAKE`, `accept USER`, `play CARDS` and `pass`.
"""

import asyncio
import os
import sqlite3
import sys
from collections import defaultdict
from collections.abc import Awaitable
from contextlib import suppress

import httpx

from tienlen_client import ApiError, AsyncClient, errors
from tienlen_client.types import Game

url, client_id, file = sys.argv[1:]
# The file holds tokens.
os.umask(0o077)
users = sqlite3.connect(file, isolation_level=None)
users.execute("CREATE TABLE IF NOT EXISTS users (name PRIMARY KEY, token, last_event)")
service = AsyncClient(url)
following: dict[str, asyncio.Task[None]] = {}
# The games that wait for each user, by id. A user is shown, and plays, only the first.
turns: defaultdict[str, dict[str, Game]] = defaultdict(dict)


def tell(user: str, text: object) -> None:
    print(f"@{user} {text}", flush=True)


def client_of(user: str) -> AsyncClient:
    for (token,) in users.execute("SELECT token FROM users WHERE name = ?", [user]):
        return service.with_token(token)
    raise ValueError(f"{user} must log in first")


def next_turn(user: str) -> Game | None:
    return next(iter(turns[user].values()), None)


def note_game(user: str, game: Game) -> None:
    you, shown = game["you"], next_turn(user)
    if you and game["turn"] == you["seat"]:
        turns[user][game["id"]] = game
    else:
        turns[user].pop(game["id"], None)
    if you and game["result"]:
        tell(user, f"place {game['result']['places'][you['seat']]}")
    if (turn := next_turn(user)) and turn is not shown and turn["you"]:
        plays = " | ".join(map(" ".join, turn["you"]["legal_plays"][:10]))
        tell(user, f"your move: {plays or 'pass'}")


async def follow(user: str) -> None:
    """One integer is all that it takes to miss nothing while the bot is away."""
    while row := users.execute("SELECT last_event FROM users WHERE name = ?", [user]).fetchone():
        turns[user].clear()
        try:
            async for name, data in client_of(user).stream_my_games(after_event=row[0]):
                if name == "game":
                    note_game(user, data)
                elif name == "notice":
                    tell(user, data["type"])
                    keep_cursor(user, data["id"])
        except errors.EventsExpired:
            keep_cursor(user, 0)
        except errors.Unauthenticated:
            users.execute("DELETE FROM users WHERE name = ?", [user])
            tell(user, "logged out")
        except (ApiError, httpx.HTTPError) as error:
            print(f"Cannot follow {user} for now: {error}", file=sys.stderr)
            await asyncio.sleep(10)


def keep_cursor(user: str, last_event: int) -> None:
    users.execute("UPDATE users SET last_event = ? WHERE name = ?", [last_event, user])


async def log_in(user: str) -> None:
    grant = await service.start_sign_in(client_id)
    tell(user, f"open {grant.url}")
    token = await service.finish_sign_in(grant)
    # What happened before they came is no news.
    latest = await anext(service.with_token(token).list_events(latest=True, limit=1), None)
    earlier = client_of(user) if user in following and not following[user].done() else None
    last_event = latest["id"] if latest else 0
    users.execute("REPLACE INTO users VALUES (?, ?, ?)", [user, token, last_event])
    start_following(user)
    if earlier:
        with suppress(errors.Unauthenticated):
            await earlier.revoke_current_token()
    tell(user, "logged in")


def start_following(user: str) -> None:
    if user in following:
        following[user].cancel()
    following[user] = asyncio.create_task(follow(user))


async def accept(user: str, challenger: str) -> None:
    creator = (await client_of(challenger).get_me())["id"]
    async for game in client_of(user).list_games(invited=True):
        if game["creator"] == creator:
            await client_of(user).join_game(game["id"])
            return
    raise ValueError(f"{challenger} has not challenged you")


async def obey(user: str, words: list[str]) -> None:
    match [words[0].lower(), *words[1:]]:
        case ["login"]:
            await log_in(user)
        case ["challenge", other, stake] if stake.isdecimal():
            invite = [str((await client_of(other).get_me())["username"])]
            await client_of(user).open_table(
                players=2, invite=invite, stake=int(stake), clock={"turn_seconds": 3600}
            )
            tell(other, f"{user} challenges you, for a stake of {stake}")
        case ["accept", other]:
            await accept(user, other)
        case ["play", *cards] if game := next_turn(user):
            await client_of(user).make_move(
                game["id"], action="play", cards=[*cards], version=game["version"]
            )
        case ["pass"] if game := next_turn(user):
            await client_of(user).make_move(game["id"], action="pass", version=game["version"])
        case _:
            tell(user, "say login, challenge USER STAKE, accept USER; in turn, play CARDS or pass")


async def answer(user: str, work: Awaitable[None]) -> None:
    try:
        await work
    except (ApiError, ValueError, httpx.HTTPError) as error:
        tell(user, error)


async def main() -> None:
    for (user,) in users.execute("SELECT name FROM users").fetchall():
        start_following(user)
    async with asyncio.TaskGroup() as commands:
        while line := await asyncio.to_thread(sys.stdin.readline):
            if len(words := line.split()) >= 2:
                commands.create_task(answer(words[0], obey(words[0], words[1:])))


asyncio.run(main())
