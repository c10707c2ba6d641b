"""Pins the event loop and the threads that serve moves to one CPU core. Linux only.

They pass the GIL between them many times a move. Unpinned, the kernel wakes each on whichever core
is free, whose caches are cold.
"""

import logging
import os
import random
import threading
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

logger = logging.getLogger(__name__)

_STAT = Path("/proc/stat")
_SAMPLE_SECONDS = 0.5
_THRESHOLD = 0.25
"""The fraction of a core's time that makes it worth changing cores."""


def pin_threads(exempt: Collection[threading.Thread]) -> None:
    """Keep all but the `exempt` threads on one uncrowded core. Runs in a thread of its own."""
    try:
        cores = os.sched_getaffinity(0)
        core = random.choice(list(cores))
        while True:
            _move_threads({core}, exempt)
            used, idle = _measure(cores)
            if idle.keys() != cores:
                # Without each core's load we cannot avoid a busy one, so unpin the threads.
                return _move_threads(cores, exempt)
            better = better_core(core, used, idle)
            # Move only half the time, so that two processes on one core do not both leave it.
            core = random.choice([core, better])
    except OSError as error:
        logger.warning("The threads cannot be kept on one core: %s", error)


def _move_threads(cores: set[int], exempt: Collection[threading.Thread]) -> None:
    for thread in set(threading.enumerate()).difference(exempt):
        with suppress(ProcessLookupError):
            os.sched_setaffinity(thread.native_id or 0, cores)


def better_core(core: int, used: float, idle: dict[int, float]) -> int:
    """The idlest core if other processes crowd this one, and otherwise `core` itself.

    `used` is this process's share of a core, and `idle` is each core's idle share.
    """
    idlest = max(idle, key=idle.__getitem__)
    others_work = 1 - idle[core] - used
    return idlest if min(others_work, idle[idlest] - idle[core]) > _THRESHOLD else core


def _measure(cores: Collection[int]) -> tuple[float, dict[int, float]]:
    began, used, idle = time.monotonic(), time.process_time(), _idle_seconds(cores)
    time.sleep(_SAMPLE_SECONDS)
    seconds = time.monotonic() - began
    after = _idle_seconds(cores)
    shares = {core: (after[core] - idle[core]) / seconds for core in idle.keys() & after.keys()}
    return (time.process_time() - used) / seconds, shares


def _idle_seconds(cores: Collection[int]) -> dict[int, float]:
    """Omits cores that /proc/stat does not list, as in a container that renumbers them."""
    lines = filter(None, map(str.split, _STAT.read_text().splitlines()))
    rows = {name: row for name, *row in lines}
    # The fourth and fifth numbers are the ticks spent idle, and idle while waiting for a disk.
    ticks = os.sysconf("SC_CLK_TCK")
    listed = {core: rows[f"cpu{core}"] for core in cores if f"cpu{core}" in rows}
    return {core: sum(map(int, row[3:5])) / ticks for core, row in listed.items()}
