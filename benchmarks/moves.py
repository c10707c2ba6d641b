"""Moves a second, in real games over HTTP, against what the database alone can do."""

import asyncio
import json
import re
import subprocess
import time

from benchmarks.measures import in_django, megabytes, settle, web_processes
from benchmarks.wire import Table, Wire, percentiles
from tests.harness.servers import program
from tests.harness.services import Service, cluster, serving

SECONDS = 15


async def play(service: Service, clients: int, seconds: float, look_first: bool = False) -> float:
    """Opening and joining the tables is in the time too, but only moves are counted."""
    took: list[float] = []

    async def client(wire: Wire, tokens: list[str]) -> None:
        while time.monotonic() < began + seconds:
            table = await Table().deal(wire, tokens)
            while not table.state.result and time.monotonic() < began + seconds:
                took.append(await table.move(look_first=look_first))
        wire.close()

    wires = [await Wire().open(service.urls[n % len(service.urls)]) for n in range(clients)]
    accounts = [await wire.guests(4) for wire in wires]
    began = time.monotonic()
    await asyncio.gather(*map(client, wires, accounts))
    rate = len(took) / (time.monotonic() - began)
    how = ", reading the game before each move" if look_first else ""
    memory = max(map(megabytes, web_processes(service)))
    print(
        f"  {clients} clients{how}: {rate:.0f} moves a second, {percentiles(took)}; {memory:.0f} MB"
    )
    return rate


async def first_moves(service: Service, count: int) -> list[tuple[object, ...]]:
    wire = await Wire().open(service.url)
    tables = [await Table().deal(wire, await wire.guests(4)) for _ in range(count)]
    return [(table.path, *table.next_move()) for table in tables]


def pgbench(service: Service) -> dict[str, float]:
    """Replays the very statements of 100 real moves, each in a game of its own."""
    calls, scripts = json.dumps(asyncio.run(first_moves(service, 100))), []
    for number, line in enumerate(in_django(service, "statements", calls).splitlines()):
        sql = ";\n".join(json.loads(line)).replace("'KEY'", "gen_random_uuid()")
        sql = re.sub(r"(INSERT INTO \"games_move\".*?::uuid), 1,", r"\1, nextval('bench'),", sql)
        scripts.append(service.folder / f"move{number}.sql")
        scripts[-1].write_text(f"{sql};\n")
    url = service.postgresql.url
    subprocess.run([program("psql"), url, "-qc", "CREATE SEQUENCE bench START 2"], check=True)
    files = [f"--file={script}" for script in scripts]
    command, rates = [program("pgbench"), "-n", "-c", "16", "-j", "2", "-T", str(SECONDS)], {}
    for mode in ("simple", "prepared"):
        printed = subprocess.check_output([*command, "-M", mode, *files, url], text=True)
        rates[mode] = float(re.findall(r"tps = ([\d.]+)", printed)[0])
    return rates


def measure(service: Service) -> float:
    settle(service)
    asyncio.run(play(service, 1, SECONDS / 2))
    rates = [asyncio.run(play(service, 16, SECONDS)) for _ in range(3)]
    asyncio.run(play(service, 16, SECONDS, look_first=True))
    return sorted(rates)[1]


def main() -> None:
    print("PostgreSQL and Redis, two web processes")
    with cluster() as service:
        rate = measure(service)
        for mode, alone in pgbench(service).items():
            print(
                f"  pgbench -M {mode}: {alone:.0f} a second; the median run is {rate / alone:.2f}"
            )
    print("SQLite, under `tienlen serve`")
    with serving() as service:
        measure(service)
        print(f"  'database is locked' was logged {service.output.count('is locked')} times")
