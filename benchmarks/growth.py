"""Whether everyday calls slow down from 10,000 stored games to 100,000, on PostgreSQL."""

import asyncio
import statistics
from collections import defaultdict

import psycopg

from benchmarks.measures import in_django, settle, timed
from benchmarks.wire import Table, Wire
from tests.harness.services import Service, cluster

ORIGINALS = 100
ROUNDS = 5


def _renamed(column: str) -> str:
    return f"md5({column}::text || copy)::uuid"


# What differs in a copy of a finished game's rows. Copies keep their players.
_COPIES = {
    "games_game": {
        "id": _renamed("id"),
        "series": _renamed("id"),
        "commitment": "md5(commitment || copy)",
        "created_at": "created_at - copy * interval '1 hour'",
    },
    "games_seat": {"game_id": _renamed("game_id")},
    "games_move": {"game_id": _renamed("game_id")},
    "accounts_transfer": {"game": _renamed("game"), "key": "key || ':' || copy"},
}


def store(service: Service, games: int) -> None:
    """Copies of real games, with their seats, moves and transfers."""
    with psycopg.connect(service.postgresql.url, autocommit=True) as database:
        # They are whole by construction, and checking each reference would take minutes.
        database.execute("SET session_replication_role = replica")
        for table, changed in _COPIES.items():
            described = database.execute(f"SELECT * FROM {table} LIMIT 0").description or []
            columns = [c.name for c in described if c.name != "id" or "id" in changed]
            names = ", ".join(f'"{column}"' for column in columns)
            values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
            database.execute(
                f"INSERT INTO {table} ({names}) SELECT {values} "
                f"FROM generate_series(2, {games // ORIGINALS}) copy, {table} "
                f"WHERE {next(iter(changed))} IS NOT NULL"
            )
        database.execute("VACUUM ANALYZE")
        database.execute("CHECKPOINT")


async def sample(service: Service, tokens: list[str], took: dict[str, list[float]]) -> None:
    wire = await Wire().open(service.url)
    for _ in range(3):
        table = await Table().deal(wire, tokens)
        while not table.state.result:
            took["a move"].append(await table.move())
    for name, path in (
        ("the inbox", "/me/turns"),
        ("the lobby", "/games?status=open"),
        ("a ledger page", "/me/ledger"),
    ):
        for _ in range(60):
            took[name].append(await timed(wire.call("GET", path, tokens[0])))
    took["an idle sweep"] += map(float, in_django(service, "inside.sweeps", 100).split())


async def prepare(service: Service, games: int) -> list[str]:
    """Four players who have a share of the stored games, and tables waiting for them."""
    in_django(service, "inside.finished_games", ORIGINALS)
    tokens = in_django(service, "inside.tokens", 4).split()
    store(service, games)
    wire = await Wire().open(service.url)
    for _ in range(20):
        table = await Table().deal(wire, tokens)
        while table.state.turn not in (0, None):
            await table.move()
        await wire.call("POST", "/games", tokens[1])
    return tokens


def main() -> None:
    with cluster(webs=1) as small, cluster(webs=1) as large:
        runs = [
            (service, asyncio.run(prepare(service, games)), defaultdict[str, list[float]](list))
            for service, games in ((small, 10_000), (large, 100_000))
        ]
        settle(large)
        # In turns, so that a machine whose speed varies slows both alike.
        for run in runs * ROUNDS:
            asyncio.run(sample(*run))
    for name in runs[0][2]:
        before, after = (statistics.median(took[name]) * 1000 for *_, took in runs)
        print(f"  {name}: {before:.2f} ms, then {after:.2f} ms ({after / before:.2f} times)")
