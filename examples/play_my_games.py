"""Plays all of an account's games, always with its first legal play.

TIENLEN_TOKEN=tl_... python examples/play_my_games.py http://127.0.0.1:8000
"""

import os
import sys
from contextlib import suppress

from tienlen_client import Client, errors

client = Client(sys.argv[1], os.environ["TIENLEN_TOKEN"])
for _, game in client.stream_my_games():
    you = game["you"]
    if you and game["result"]:
        print(f"{game['id']}: place {game['result']['places'][you['seat']]}", flush=True)
    elif you and game["turn"] == you["seat"]:
        cards = next(iter(you["legal_plays"]), None)
        # If the game has moved on meanwhile, the stream brings the newer version.
        with suppress(errors.StaleVersion):
            client.make_move(
                game["id"], action="play" if cards else "pass", cards=cards, version=game["version"]
            )
