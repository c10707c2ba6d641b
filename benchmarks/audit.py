"""How the audit and the statement grow, on SQLite."""

import time

from benchmarks.measures import in_django, megabytes, run_measured, settle, web_processes
from tests.harness.services import Service, serving


def audit(service: Service, games: int) -> None:
    _, took, peak = run_measured(service, "audit")
    rate = games / took
    print(f"  audit of {games:,} games: {took:.1f} s, {rate:.0f} a second, peak {peak:.0f} MB")


def statement(service: Service, entries: int) -> None:
    me, (web,) = service.guest(), web_processes(service)
    in_django(service, "inside.entries", me.id, entries - 1)
    began, lines, peak = time.monotonic(), 0, 0.0
    with me.http.stream("GET", "/me/ledger.csv") as answer:
        for chunk in answer.iter_bytes():
            lines, peak = lines + chunk.count(b"\n"), max(peak, megabytes(web))
    assert lines == entries + 1
    print(f"  statement of {entries:,}: {time.monotonic() - began:.2f} s, peak {peak:.0f} MB")


def main() -> None:
    with serving() as service:
        settle(service)
        for more, games in ((1000, 1000), (9000, 10_000)):
            in_django(service, "inside.finished_games", more)
            audit(service, games)
        for entries in (10_000, 100_000):
            statement(service, entries)
