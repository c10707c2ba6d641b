"""Workers' heartbeats, which tell other processes whether each task queue is being served."""

import logging
import time
from collections.abc import Collection
from functools import cache

from django.conf import settings
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.filebased import FileBasedCache
from django.core.cache.backends.redis import RedisCache

from tienlen_service.plumbing.breaker import TIMEOUT, Breaker

logger = logging.getLogger(__name__)

QUEUES = {
    "bots": "bots do not move",
    "clocks": "nobody is timed out",
    "deliveries": "no mail, push or webhook is sent",
    "reviews": "no game is reviewed",
}
"""Each queue, and the consequence of its having no worker."""

_ANNOUNCE_SECONDS = 5
_EXPIRY_SECONDS = 20
_WATCH_SECONDS = 60

_breaker = Breaker("The list of workers")


def announce(names: Collection[str]) -> None:
    """Send heartbeats for ever, from a worker's thread. `names` are its queues or its faults."""
    beats = dict.fromkeys(map(_key, names), 1)
    while True:
        _breaker.attempt(lambda: _heartbeats().set_many(beats, _EXPIRY_SECONDS), [])
        time.sleep(_ANNOUNCE_SECONDS)


def is_announced(name: str) -> bool:
    """False while the broker is down."""
    return _breaker.attempt(lambda: _heartbeats().has_key(_key(name)), False)


def unserved() -> list[str]:
    """The queues with no worker. Empty while the broker is down, which is reported separately."""
    return _breaker.attempt(lambda: [q for q in QUEUES if not _heartbeats().has_key(_key(q))], [])


def watch() -> None:
    """Log unserved queues for ever, from a thread of each process that publishes tasks."""
    while True:
        time.sleep(_WATCH_SECONDS)
        for queue in unserved():
            logger.warning("The queue %s has %s", queue, explain_unserved(queue))


def explain_unserved(queue: str) -> str:
    advice = f"no worker, so {QUEUES[queue]}. Run `tienlen serve` or `tienlen worker`"
    if settings.REDIS_URL:
        return f"{advice}."
    return (
        f"{advice} with the data folder {settings.TIENLEN_DATA}. "
        "Parts on several machines need REDIS_URL."
    )


@cache
def _heartbeats() -> BaseCache:
    """Stored where the broker is, so a process that sees a heartbeat can also reach the worker.

    Not in `CACHES`, as Django's checks would then make a data folder wherever a command is run.
    """
    if not settings.REDIS_URL:
        return FileBasedCache(str(settings.TIENLEN_DATA / "workers"), {})
    options = {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT}
    return RedisCache([settings.REDIS_URL], {"OPTIONS": options})


def _key(name: str) -> str:
    return f"worker:{name}"
