"""How soon the workers act on Redis: a bot's reply, and 1,000 deadlines at once."""

import asyncio
import time
from datetime import datetime
from itertools import pairwise

import psycopg

from benchmarks.measures import settle
from benchmarks.wire import Table, Wire, percentiles
from games.bots.levels import LEVELS
from tests.harness.processes import eventually
from tests.harness.services import Service, cluster

DEADLINES = 1000


def bot_replies(service: Service, level: str) -> list[float]:
    """From a person's move to the bot's next one, by the history's own times."""
    me, gaps = service.guest(), list[float]()
    while len(gaps) < 200:
        game = me.play_out(me.post("/games", bots=[level] * 3))
        for mine, its in pairwise(me.all(f"/games/{game['id']}/moves")):
            if (mine["by"], its["by"]) == ("player", "bot"):
                began, ended = (datetime.fromisoformat(move["at"]) for move in (mine, its))
                gaps.append((ended - began).total_seconds())
    return gaps


async def deal_games(service: Service) -> None:
    wire = await Wire().open(service.url)
    for _ in range(DEADLINES // 100):
        tokens = await wire.guests(2)
        for _ in range(100):
            await Table().deal(wire, tokens)


def deadlines(service: Service) -> float:
    asyncio.run(deal_games(service))
    with psycopg.connect(service.postgresql.url, autocommit=True) as database:
        database.execute(
            "UPDATE games_game SET deadline = now(), due_at = now(), "
            "started_at = now() - turn_seconds * interval '1 second', "
            "turn_started_at = now() - turn_seconds * interval '1 second' WHERE status = 'active'"
        )
        began, timeouts = time.monotonic(), "SELECT count(*) FROM games_move WHERE by = 'timeout'"
        eventually(lambda: database.execute(timeouts).fetchall() == [(DEADLINES,)])
    return time.monotonic() - began


def main() -> None:
    with cluster(webs=1) as service:
        settle(service)
        print(f"  {DEADLINES:,} deadlines at once were all applied in {deadlines(service):.1f} s")
        for level in LEVELS:
            print(f"  {level} replies: {percentiles(bot_replies(service, level))}")
