"""What appending and proving cost in a long log, against a short one."""

import json
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.measures import in_django
from tests.harness.servers import new_database, postgresql
from tests.harness.services import Service

SIZES = (10_000, 1_000_000)
TURNS, SAMPLES = 5, 100


def compare(short: Service, long: Service) -> None:
    """In turns, so that a machine whose speed varies slows both alike."""
    took: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for _ in range(TURNS):
        for which, service in enumerate((short, long)):
            for name, seconds in json.loads(
                in_django(service, "inside_log.costs", SAMPLES)
            ).items():
                took[name][which].extend(seconds)
    for name, both in took.items():
        few, many = (statistics.median(seconds) * 1000 for seconds in both)
        print(f"  {name}: {few:.2f} ms, then {many:.2f} ms: {many / few:.2f} times")


def log_of(size: int, folder: Path, server: str) -> Service:
    service = Service(folder, TIENLEN_DATA=str(folder / str(size)))
    if server:
        service.env |= {"DATABASE_URL": new_database(server), "SECRET_KEY": "benchmark " * 6}
    service.run("migrate").check_returncode()
    in_django(service, "inside_log.grow", size)
    return service


def main() -> None:
    with postgresql() as database:
        for name, server in (("SQLite", ""), ("PostgreSQL", database.url)):
            print("{}: {:,} entries, then {:,}".format(name, *SIZES))
            with tempfile.TemporaryDirectory(prefix="tienlen-") as folder:
                compare(*(log_of(size, Path(folder), server) for size in SIZES))
