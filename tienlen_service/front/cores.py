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

_LOOK_SECONDS = 0.5
_MUCH = 0.25
"""Of a core's time."""


def keep_together(but: Collection[threading.Thread]) -> None:
    """Runs for ever, in a thread of its own."""
    try:
        cores = os.sched_getaffinity(0)
        core = random.choice(list(cores))
        while True:
            for thread in set(threading.enumerate()).difference(but):
                with suppress(ProcessLookupError):
                    os.sched_setaffinity(thread.native_id or 0, {core})
            better = better_core(core, *_measure(cores))
            # Of two processes that share a core, only one should leave it.
            core = random.choice([core, better])
    except OSError as error:
        logger.warning("The threads cannot be kept on one core: %s", error)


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
    shares = {core: (now - idle[core]) / seconds for core, now in _idle_seconds(cores).items()}
    return (time.process_time() - used) / seconds, shares


def _idle_seconds(cores: Collection[int]) -> dict[int, float]:
    rows = {name: row for name, *row in map(str.split, Path("/proc/stat").read_text().splitlines())}
    # The fourth and fifth numbers are the ticks spent idle, and idle while waiting for a disk.
    ticks = os.sysconf("SC_CLK_TCK")
    return {core: sum(map(int, rows[f"cpu{core}"][3:5])) / ticks for core in cores}
