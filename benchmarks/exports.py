"""A long history's export: its memory, what it does to moves, and how fast it verifies."""

import asyncio
import time
from pathlib import Path

from benchmarks.measures import (
    Bystanders,
    in_django,
    megabytes,
    run_measured,
    settle,
    web_processes,
)
from benchmarks.wire import percentiles
from tests.harness.clients import Client
from tests.harness.services import Service, serving


def download(service: Service, me: Client, file: Path) -> None:
    (web,) = web_processes(service)
    began, before, peak = time.monotonic(), megabytes(web), 0.0
    with me.http.stream("GET", "/me/export") as answer, file.open("wb") as saved:
        for chunk in answer.raise_for_status().iter_bytes():
            saved.write(chunk)
            peak = max(peak, megabytes(web))
    took, size = time.monotonic() - began, file.stat().st_size / 1e6
    print(f"  export: {size:.0f} MB in {took:.1f} s; memory from {before:.0f} to {peak:.0f} MB")


async def export(service: Service, me: Client, file: Path) -> None:
    others = await Bystanders().sit(service.url, players=4, pause=0.02)
    before, meanwhile = list[float](), list[float]()
    await others.play_during(asyncio.sleep(5), before)
    await others.play_during(asyncio.to_thread(download, service, me, file), meanwhile)
    for name, took in (("before", before), ("meanwhile", meanwhile)):
        print(f"  moves {name}: {percentiles(took)}, worst {max(took) * 1000:.0f} ms")


def verify(service: Service, file: Path, games: int) -> None:
    said, took, peak = run_measured(service, "verify", file)
    assert f"Records: {games:,}\n" in said, said
    print(f"  verify: {took:.1f} s, {games / took:.0f} games a second, peak {peak:.0f} MB")


def main() -> None:
    with serving() as service:
        four, file = [service.guest() for _ in range(4)], service.folder / "export.zip"
        for more, games in ((1000, 1000), (9000, 10_000)):
            print(f"{games:,} games, on SQLite under `tienlen serve`")
            in_django(service, "inside.finished_games", more, [player.id for player in four])
            service.run("seal").check_returncode()
            settle(service)
            asyncio.run(export(service, four[0], file))
            verify(service, file, games)
