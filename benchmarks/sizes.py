"""Times the same steps on a small database and on a large one, with no server running."""

import json
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.measures import in_django
from tests.harness.servers import new_database, postgresql
from tests.harness.services import Service

TURNS = 5


def compare_sizes(module: str, sizes: tuple[int, int], unit: str, *, samples: int) -> None:
    """The module has `grow(size)`, and `costs(samples)`, which prints seconds by name as JSON."""
    with postgresql() as database:
        for name, server in (("SQLite", ""), ("PostgreSQL", database.url)):
            print(f"{name}: {sizes[0]:,} {unit}, then {sizes[1]:,}")
            with tempfile.TemporaryDirectory(prefix="tienlen-") as folder:
                both = [_grown(module, size, Path(folder), server) for size in sizes]
                _compare(module, both, samples)


def _compare(module: str, services: list[Service], samples: int) -> None:
    """In turns, so that a machine whose speed varies slows both alike."""
    took: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for _ in range(TURNS):
        for which, service in enumerate(services):
            for name, seconds in json.loads(in_django(service, f"{module}.costs", samples)).items():
                took[name][which].extend(seconds)
    for name, both in took.items():
        few, many = (statistics.median(seconds) * 1000 for seconds in both)
        print(f"  {name}: {few:.2f} ms, then {many:.2f} ms: {many / few:.2f} times")


def _grown(module: str, size: int, folder: Path, server: str) -> Service:
    service = Service(folder, TIENLEN_DATA=str(folder / str(size)))
    if server:
        service.env |= {"DATABASE_URL": new_database(server), "SECRET_KEY": "benchmark " * 6}
    service.run("migrate").check_returncode()
    in_django(service, f"{module}.grow", size)
    return service
