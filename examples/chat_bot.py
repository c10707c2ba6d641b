"""A chat bot that plays for many users. Its chat is lines of `USER COMMAND` on standard input.

python examples/chat_bot.py http://127.0.0.1:8000 CLIENT_ID users.db

The commands are `login`, `challenge USER STAKE`, `accept`, `play CARDS` and `pass`.
"""

import asyncio
import os
import sqlite3
import sys
from collections.abc import Awaitable

import httpx

from tienlen_client import ApiError, AsyncClient, errors

url, client_id, file = sys.argv[1:]
# The file holds tokens.
os.umask(0o077)
users = sqlite3.connect(file, isolation_level=None)
users.execute("CREATE TABLE IF NOT EXISTS users (name PRIMARY KEY, token, last_event)")
service = AsyncClient(url)


def tell(user: str, text: object) -> None:
    print(f"@{user} {text}", flush=True)


def client_of(user: str) -> AsyncClient:
    for (token,) in users.execute("SELECT token FROM users WHERE name = ?", [user]):
        return service.with_token(token)
    raise ValueError(f"{user} must log in first")


async def follow(user: str, last_event: int = 0) -> None:
    """One integer is all that it takes to miss nothing while the bot is away."""
    try:
        async for name, data in client_of(user).stream_my_games(after_event=last_event):
            if name == "notice":
                tell(user, data["type"])
                users.execute("UPDATE users SET last_event = ? WHERE name = ?", [data["id"], user])
            elif data["you"] and data["result"]:
                tell(user, f"place {data['result']['places'][data['you']['seat']]}")
            elif data["you"] and data["turn"] == data["you"]["seat"]:
                plays = " | ".join(map(" ".join, data["you"]["legal_plays"][:10]))
                tell(user, f"your move: {plays or 'pass'}")
    except errors.EventsExpired:
        await follow(user)


async def obey(user: str, command: str, *words: str) -> None:
    if command == "login":
        grant = await service.start_sign_in(client_id)
        tell(user, f"open {grant.url}")
        token = await service.finish_sign_in(grant)
        users.execute("REPLACE INTO users VALUES (?, ?, 0)", [user, token])
        tell(user, "logged in")
        await follow(user)
        return
    me = client_of(user)
    if command == "challenge":
        other, stake = words
        invite = [str((await client_of(other).get_me())["username"])]
        await me.open_table(
            players=2, invite=invite, stake=int(stake), clock={"turn_seconds": 3600}
        )
    elif command == "accept" and (game := await anext(me.list_games(invited=True), None)):
        await me.join_game(game["id"])
    elif command in ("play", "pass") and (game := await anext(me.list_turns(), None)):
        await me.make_move(
            game["id"], action="pass" if command == "pass" else "play", cards=[*words]
        )
    else:
        tell(user, "you cannot do that now")


async def answer(user: str, work: Awaitable[None]) -> None:
    try:
        await work
    except (ApiError, ValueError, httpx.HTTPError) as error:
        tell(user, error)


async def main() -> None:
    async with asyncio.TaskGroup() as tasks:
        for user, last_event in users.execute("SELECT name, last_event FROM users").fetchall():
            tasks.create_task(answer(user, follow(user, last_event)))
        while line := await asyncio.to_thread(sys.stdin.readline):
            if len(words := line.split()) >= 2:
                tasks.create_task(answer(words[0], obey(*words)))


asyncio.run(main())
