"""Plays all of an account's games, always with its first legal play. Needs httpx.

TIENLEN_TOKEN=tl_... python examples/play_my_games.py http://127.0.0.1:8000
"""

import json
import os
import sys
import time
from typing import Any

import httpx


def play(api: httpx.Client, game: dict[str, Any]) -> None:
    you = game["you"]
    if game["result"] and you:
        print(f"{game['id']}: place {game['result']['places'][you['seat']]}", flush=True)
    if not you or game["turn"] != you["seat"]:
        return
    plays = you["legal_plays"]
    move = {"action": "play", "cards": plays[0]} if plays else {"action": "pass"}
    # The version stops a move from landing on a game that has moved on, and the key makes
    # sending it again harmless if the first answer was lost.
    answer = api.post(
        f"/games/{game['id']}/moves",
        json=move | {"version": game["version"]},
        headers={"Idempotency-Key": f"{game['id']}/{game['version']}"},
    )
    # 409 is a stale version: the stream will bring the newer one.
    if answer.status_code != 409:
        answer.raise_for_status()


def main(url: str, token: str) -> None:
    # The stream sends a comment every 15 seconds, so a longer silence is a dead connection.
    headers = {"Authorization": f"Bearer {token}"}
    api = httpx.Client(base_url=f"{url}/api/v1", headers=headers, timeout=40)
    while True:
        pause = 1
        try:
            # Each connection starts with every unfinished game, so reconnecting is the retry.
            with api.stream("GET", "/me/stream") as stream:
                for line in stream.raise_for_status().iter_lines():
                    if line.startswith("data: "):
                        play(api, json.loads(line.removeprefix("data: ")))
        except httpx.HTTPStatusError as error:
            if error.response.status_code < 429:
                sys.exit(str(error))
            pause = int(error.response.headers.get("Retry-After", pause))
        except httpx.TransportError as error:
            print(f"Reconnecting after {error!r}", file=sys.stderr)
        time.sleep(pause)


if __name__ == "__main__":
    main(sys.argv[1], os.environ["TIENLEN_TOKEN"])
