"""Which queues have a worker that this process's tasks can reach."""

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
"""With what happens while each has no worker."""

_ANNOUNCE_SECONDS = 5
_LAPSE_SECONDS = 20
_WATCH_SECONDS = 60

_broker = Breaker("The list of workers")


def announce(names: Collection[str]) -> None:
    """Runs for ever, in a thread of a worker. `names` are its queues, or a fault that it has."""
    marks = dict.fromkeys(map(_key, names), 1)
    while True:
        _broker.attempt(lambda: _marks().set_many(marks, _LAPSE_SECONDS), [])
        time.sleep(_ANNOUNCE_SECONDS)


def is_announced(name: str) -> bool:
    """False while the broker is down."""
    return _broker.attempt(lambda: _marks().has_key(_key(name)), False)


def unserved() -> list[str]:
    """Empty while the broker is down, which is reported as such."""
    return _broker.attempt(lambda: [q for q in QUEUES if not _marks().has_key(_key(q))], [])


def watch() -> None:
    """Runs for ever, in a thread of each process that publishes tasks."""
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
def _marks() -> BaseCache:
    """Kept beside the broker, so a process that sees a worker's mark can also send it a task.

    Not in `CACHES`, as Django's checks would then make a data folder wherever a command is run.
    """
    if not settings.REDIS_URL:
        return FileBasedCache(str(settings.TIENLEN_DATA / "workers"), {})
    options = {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT}
    return RedisCache([settings.REDIS_URL], {"OPTIONS": options})


def _key(name: str) -> str:
    return f"worker:{name}"
