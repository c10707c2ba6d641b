"""The faults. Each strikes only processes that the drill started, and ends by itself."""

import random
import shutil
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import psutil
import psycopg

from tests.harness.network import Link
from tests.harness.processes import Process, eventually
from tests.harness.services import ROOT, Service

Fault = Callable[[random.Random], None]

# Longer than a turn, so that a clock that ran on would run out.
LONG = (6, 8)

# The file is in the service's folder. The machine's own clock is never touched.
_AHEAD = "clock-is-ahead"
STEPPABLE_CLOCK = {
    "DJANGO_SETTINGS_MODULE": "tests.drill.settings",
    "PYTHONPATH": str(ROOT),
    "CLOCK_IS_AHEAD_WHILE_THIS_EXISTS": _AHEAD,
}


def faults_for(service: Service) -> dict[str, Fault]:
    faults: dict[str, Fault] = {
        f"kill {name}": partial(_kill, part, service.wait) for name, part in service.parts.items()
    }
    faults |= {
        "freeze a part": partial(_freeze_a_part, service),
        "step the clock ahead and back": partial(_step_the_clock, service),
        "lose the data and restore it": partial(_restore, service),
    }
    if "serve" in service.parts:
        return faults | {"kill a child of serve": partial(_kill_a_child, service.parts["serve"])}
    for name, link in service.links.items():
        faults[f"stall the network to {name}"] = partial(_stall, link)
        faults[f"cut the network to {name}"] = partial(_cut, link)
    return faults | {
        "kill every web process": partial(_kill_the_webs, service),
        "kill one queue's worker": partial(_kill_a_child, service.parts["worker"]),
        "kill PostgreSQL": partial(_kill, service.postgresql.process, service.postgresql.wait),
        "make PostgreSQL read-only": partial(_make_read_only, service),
        "kill Redis": partial(_kill, service.redis.process, service.redis.wait),
        "freeze Redis": partial(_freeze, service.redis.process),
        "flush Redis": lambda rng: service.redis.flush(),
    }


def _kill(process: Process, wait: Callable[[], None], rng: random.Random) -> None:
    process.kill()
    time.sleep(rng.uniform(0, 1.5))
    process.start()
    wait()


def _kill_the_webs(service: Service, rng: random.Random) -> None:
    webs = [part for name, part in service.parts.items() if name.startswith("web")]
    for web in webs:
        web.kill()
    time.sleep(rng.uniform(*LONG))
    for web in webs:
        web.start()
    service.wait()


def _stall(link: Link, rng: random.Random) -> None:
    with link.stalled():
        time.sleep(rng.uniform(*LONG))


def _cut(link: Link, rng: random.Random) -> None:
    with link.cut():
        time.sleep(rng.uniform(*LONG))


def _kill_a_child(supervisor: Process, rng: random.Random) -> None:
    with suppress(psutil.NoSuchProcess):
        rng.choice(eventually(supervisor.supervised)).kill()


def _freeze(process: Process, rng: random.Random) -> None:
    process.signal_all(signal.SIGSTOP)
    time.sleep(rng.uniform(1, 4))
    process.signal_all(signal.SIGCONT)


def _freeze_a_part(service: Service, rng: random.Random) -> None:
    """With whatever locks it holds."""
    if serve := service.parts.get("serve"):
        frozen = [rng.choice(eventually(serve.supervised))]
    else:
        frozen = rng.choice(list(service.parts.values())).family()
    try:
        for process in frozen:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        time.sleep(rng.uniform(*LONG))
    finally:
        for process in frozen:
            with suppress(psutil.NoSuchProcess):
                process.resume()


def _step_the_clock(service: Service, rng: random.Random) -> None:
    (service.folder / _AHEAD).touch()
    # Long enough for the clocks to run again, and for work to be leased by the wrong time.
    time.sleep(rng.uniform(4, 6))
    (service.folder / _AHEAD).unlink()


def _make_read_only(service: Service, rng: random.Random) -> None:
    with service.postgresql.read_only():
        time.sleep(rng.uniform(*LONG))


def _restore(service: Service, rng: random.Random) -> None:
    """The backup is made after the last write, so nothing that was acknowledged may be missing."""
    for part in service.parts.values():
        part.kill()
    backup = service.folder / "backup"
    _must_run(service, "backup", backup)
    shutil.rmtree(service.folder / "data", ignore_errors=True)
    if "serve" not in service.parts:
        with psycopg.connect(service.postgresql.url) as database:
            database.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    _must_run(service, "restore", backup)
    backup.unlink()
    for part in service.parts.values():
        part.start()
    service.wait()


def _must_run(service: Service, *arguments: object) -> None:
    ran = service.run(*arguments)
    assert ran.returncode == 0, ran.stdout + ran.stderr
