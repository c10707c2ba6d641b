"""The faults. Each strikes only processes that the drill started, and ends by itself."""

import random
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import psutil

from tests.harness.processes import Process, eventually
from tests.harness.services import Service

Fault = Callable[[random.Random], None]


def faults_for(service: Service) -> dict[str, Fault]:
    faults: dict[str, Fault] = {
        f"kill {name}": partial(_kill, part, service.wait) for name, part in service.parts.items()
    }
    if "serve" in service.parts:
        return faults | {"kill a child of serve": partial(_kill_a_child, service.parts["serve"])}
    return faults | {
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


def _kill_a_child(supervisor: Process, rng: random.Random) -> None:
    with suppress(psutil.NoSuchProcess):
        rng.choice(eventually(supervisor.supervised)).kill()


def _freeze(process: Process, rng: random.Random) -> None:
    process.signal_all(signal.SIGSTOP)
    time.sleep(rng.uniform(1, 4))
    process.signal_all(signal.SIGCONT)
