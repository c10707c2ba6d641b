"""How much the database grows with each staked four-seat game, and in which tables and indexes.

Nothing is compacted. PostgreSQL gets a plain VACUUM after each round, in place of the autovacuum
that a real game's length would leave time for.
"""

import asyncio
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from typing import Any

import psycopg
import uvloop

from benchmarks.wire import Answer, Table, Wire
from tests.harness.processes import eventually
from tests.harness.servers import postgresql
from tests.harness.services import Service, serving

TABLES = 16
ROUNDS = 8
"""After one that is not counted, which gives every table its first pages."""
LEAST_SHOWN = 300

_SQLITE_SIZES = "SELECT name, sum(pgsize) FROM dbstat GROUP BY name"
_POSTGRESQL_SIZES = """SELECT relname, pg_table_size(oid) FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'i')"""


class PatientWire(Wire):
    """A service that is behind, as on a busy machine, opens no new tables for a while."""

    async def attempt(self, method: str, path: str, token: str = "", body: object = None) -> Answer:
        while (answer := await super().attempt(method, path, token, body)).status == 503:
            await asyncio.sleep(int(answer.header(b"retry-after")))
        return answer


def query(service: Service, sql: str) -> list[Any]:
    if url := service.env.get("DATABASE_URL"):
        with psycopg.connect(url, autocommit=True) as server:
            cursor = server.execute(sql)
            return cursor.fetchall() if cursor.description else []
    with closing(sqlite3.connect(service.folder / "data" / "tienlen.sqlite3")) as file:
        return file.execute(sql).fetchall()


def sizes(service: Service) -> Counter[str]:
    """Each table's and index's bytes, once every game is in the log."""
    unsealed = "SELECT id FROM games_game WHERE NOT logged"
    eventually(lambda: not query(service, unsealed), "every game's seal")
    if "DATABASE_URL" not in service.env:
        return Counter(dict(query(service, _SQLITE_SIZES)))
    query(service, "VACUUM")
    return Counter(dict(query(service, _POSTGRESQL_SIZES)))


async def play(url: str, tokens: Sequence[str]) -> None:
    with closing(await PatientWire().open(url)) as wire:
        table = await Table().deal(wire, tokens)
        while table.state.turn is not None:
            await table.move()


async def measure(name: str, service: Service) -> None:
    with closing(await PatientWire().open(service.url)) as wire:
        tables = [await wire.guests(4) for _ in range(TABLES)]
    rounds = []
    for _ in range(1 + ROUNDS):
        await asyncio.gather(*(play(service.url, tokens) for tokens in tables))
        rounds.append(sizes(service))
    growth, games = rounds[-1] - rounds[0], TABLES * ROUNDS
    ((moves,),) = query(service, "SELECT count(*) FROM games_move")
    each = growth.total() / games / 1000
    print(f"  {name}: {each:.1f} KB a game of {moves / (games + TABLES):.0f} moves")
    for relation, size in growth.most_common():
        if size / games >= LEAST_SHOWN:
            print(f"    {size / games / 1000:4.1f} {relation}")


def main() -> None:
    with serving() as service:
        uvloop.run(measure("SQLite", service))
    with postgresql() as server, serving(postgresql_url=server.url) as service:
        uvloop.run(measure("PostgreSQL", service))
