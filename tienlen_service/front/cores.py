"""Keeps the threads that make and show moves on one core. Linux only.

They take turns at the GIL many times a move. Left alone, the kernel wakes each on whichever core
is free, and it then has to fetch all that the one before it had in its caches.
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
_LOOK_SECONDS = 0.5
_MUCH = 0.25
"""Of a core's time."""


def keep_together(but: Collection[threading.Thread]) -> None:
    """Runs in a thread of its own, for as long as it can tell how busy each core is."""
    try:
        cores = os.sched_getaffinity(0)
        core = random.choice(list(cores))
        while True:
            _move_threads({core}, but)
            used, idle = _measure(cores)
            if idle.keys() != cores:
                # With no way to tell when its core is crowded, the kernel chooses better.
                return _move_threads(cores, but)
            better = better_core(core, used, idle)
            # Of two processes that share a core, only one should leave it.
            core = random.choice([core, better])
    except OSError as error:
        logger.warning("The threads cannot be kept on one core: %s", error)


def _move_threads(cores: set[int], but: Collection[threading.Thread]) -> None:
    for thread in set(threading.enumerate()).difference(but):
        with suppress(ProcessLookupError):
            os.sched_setaffinity(thread.native_id or 0, cores)


def better_core(core: int, used: float, idle: dict[int, float]) -> int:
    """Work that stays on this core while another is idle cannot move, so this process must.

    `used` is its own share of a core, and `idle` is each core's idle share.
    """
    idlest = max(idle, key=idle.__getitem__)
    others_work = 1 - idle[core] - used
    return idlest if min(others_work, idle[idlest] - idle[core]) > _MUCH else core


def _measure(cores: Collection[int]) -> tuple[float, dict[int, float]]:
    began, used, idle = time.monotonic(), time.process_time(), _idle_seconds(cores)
    time.sleep(_LOOK_SECONDS)
    seconds = time.monotonic() - began
    after = _idle_seconds(cores)
    shares = {core: (after[core] - idle[core]) / seconds for core in idle.keys() & after.keys()}
    return (time.process_time() - used) / seconds, shares


def _idle_seconds(cores: Collection[int]) -> dict[int, float]:
    """Without the cores that are not listed, as in a container that numbers its own from zero."""
    lines = filter(None, map(str.split, _STAT.read_text().splitlines()))
    rows = {name: row for name, *row in lines}
    # The fourth and fifth numbers are the ticks spent idle, and idle while waiting for a disk.
    ticks = os.sysconf("SC_CLK_TCK")
    listed = {core: rows[f"cpu{core}"] for core in cores if f"cpu{core}" in rows}
    return {core: sum(map(int, row[3:5])) / ticks for core, row in listed.items()}
