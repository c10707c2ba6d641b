"""The faults. Each strikes only processes that the drill started, and ends by itself."""

import random
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import psutil

from tests.harness.network import Link
from tests.harness.processes import Process, eventually
from tests.harness.services import Service

Fault = Callable[[random.Random], None]

# Longer than a turn, so that a clock that ran on would run out.
LONG = (6, 8)


def faults_for(service: Service) -> dict[str, Fault]:
    faults: dict[str, Fault] = {
        f"kill {name}": partial(_kill, part, service.wait) for name, part in service.parts.items()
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
