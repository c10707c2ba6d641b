"""A long history's export: its memory, what it does to moves, and how fast it verifies."""

import asyncio
import os
import subprocess
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.measures import in_django, megabytes, settle, web_processes
from benchmarks.wire import Table, Wire, percentiles
from tests.harness.clients import Client
from tests.harness.services import Service, serving

PAUSE = 0.02


def download(service: Service, me: Client, file: Path) -> str:
    (web,) = web_processes(service)
    began, before, peak = time.monotonic(), megabytes(web), 0.0
    with me.http.stream("GET", "/me/export") as answer, file.open("wb") as saved:
        for chunk in answer.raise_for_status().iter_bytes():
            saved.write(chunk)
            peak = max(peak, megabytes(web))
    took, size = time.monotonic() - began, file.stat().st_size / 1e6
    return f"{size:.0f} MB in {took:.1f} s; the web process grew from {before:.0f} to {peak:.0f} MB"


async def moves_during(service: Service, work: Future[Any]) -> str:
    """One table, which pauses between moves as people do."""
    wire, took = await Wire().open(service.url), []
    tokens = await wire.guests(4)
    while not work.done():
        table = await Table().deal(wire, tokens)
        while not (table.state.result or work.done()):
            took.append(await table.move())
            await asyncio.sleep(PAUSE)
    wire.close()
    return f"{percentiles(took)}, worst {max(took) * 1000:.0f} ms"


def export(service: Service, me: Client, file: Path) -> None:
    with ThreadPoolExecutor(1) as pool:
        print(f"  moves before: {asyncio.run(moves_during(service, pool.submit(time.sleep, 5)))}")
        downloading = pool.submit(download, service, me, file)
        print(f"  moves meanwhile: {asyncio.run(moves_during(service, downloading))}")
        print(f"  export: {downloading.result()}")


def verify(service: Service, file: Path, games: int) -> None:
    began = time.monotonic()
    running = subprocess.Popen([*service.command, "verify", file], stdout=subprocess.PIPE)
    said = b"".join(running.stdout or ()).decode()
    _, status, usage = os.wait4(running.pid, 0)
    took, peak = time.monotonic() - began, usage.ru_maxrss * 1024 / 1e6
    assert (status, f"Records: {games:,}\n" in said) == (0, True), said
    print(f"  verify: {took:.1f} s, {games / took:.0f} games a second, peak {peak:.0f} MB")


def main() -> None:
    with serving() as service:
        four, file = [service.guest() for _ in range(4)], service.folder / "export.zip"
        for more, games in ((1000, 1000), (9000, 10_000)):
            print(f"{games:,} games, on SQLite under `tienlen serve`")
            in_django(service, "inside_exports.games_of", [player.id for player in four], more)
            settle(service)
            export(service, four[0], file)
            verify(service, file, games)
