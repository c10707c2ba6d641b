"""Keeps track of the versions of the rows that waiting clients watch, with one thread."""

import asyncio
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Collection
from uuid import UUID

from django.db import connection

from tienlen_service.plumbing.changes import CHANNEL, Topic
from tienlen_service.plumbing.database import on_sqlite

logger = logging.getLogger(__name__)

_RECHECK_SECONDS = 1.0
_SQLITE_TICK = 0.01
_ROWS_A_QUERY = 5000


class Watch:
    """One client's interest. `wake` is set when what it has seen is out of date."""

    __slots__ = ("seen", "wake")

    def __init__(self) -> None:
        self.seen: dict[Topic, int] = {}
        self.wake = asyncio.Event()


class Watcher:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._watches: dict[Topic, set[Watch]] = {}
        self._latest: dict[Topic, int] = {}
        # Newly watched rows, which may have changed just after the view read them.
        self._unchecked: list[Topic] = []
        threading.Thread(target=self._run, name="watcher", daemon=True).start()

    def follow(self, watch: Watch, seen: dict[Topic, int]) -> None:
        """Replace what the client has seen. With nothing, it stops watching."""
        for topic in watch.seen.keys() - seen.keys():
            self._watches[topic].remove(watch)
            if not self._watches[topic]:
                del self._watches[topic]
                self._latest.pop(topic, None)
        for topic in seen.keys() - watch.seen.keys():
            if topic not in self._watches:
                self._watches[topic] = set()
                self._unchecked.append(topic)
            self._watches[topic].add(watch)
        watch.seen = seen
        watch.wake.clear()
        if any(self._latest.get(topic, 0) > version for topic, version in seen.items()):
            watch.wake.set()

    def _learn(self, versions: dict[Topic, int]) -> None:
        for topic, version in versions.items():
            if topic in self._watches and version > self._latest.get(topic, -1):
                self._latest[topic] = version
                for watch in self._watches[topic]:
                    if version > watch.seen[topic]:
                        watch.wake.set()

    # The rest runs in the watcher's thread, on that thread's own connection.

    def _run(self) -> None:
        while not self._loop.is_closed():
            try:
                self._poll_sqlite() if on_sqlite() else self._listen_to_postgresql()
            except Exception as error:
                logger.warning("Cannot watch the database: %s", error)
                connection.close()
                time.sleep(_RECHECK_SECONDS)

    def _listen_to_postgresql(self) -> None:
        with connection.cursor() as cursor:
            cursor.execute(f"LISTEN {CHANNEL}")
        recheck_at = 0.0
        while not self._loop.is_closed():
            everything = time.monotonic() >= recheck_at
            if everything:
                recheck_at = time.monotonic() + _RECHECK_SECONDS
            self._check(everything=everything)
            for notice in connection.connection.notifies(timeout=0.1):
                table, row, version = notice.payload.split()
                self._report({Topic(table, row): int(version)})

    def _poll_sqlite(self) -> None:
        last = None
        while not self._loop.is_closed():
            began = time.monotonic()
            with connection.cursor() as cursor:
                # This differs once any other connection has committed.
                stamp = cursor.execute("PRAGMA data_version").fetchone()
            self._check(everything=stamp != last)
            last = stamp
            # However many rows are watched, most of the time is left for serving.
            rest = 3 * (time.monotonic() - began) if self._watches else 5 * _SQLITE_TICK
            time.sleep(max(_SQLITE_TICK, min(rest, _RECHECK_SECONDS)))

    def _check(self, *, everything: bool) -> None:
        unchecked = [self._unchecked.pop() for _ in range(len(self._unchecked))]
        self._report(_versions(list(self._watches) if everything else unchecked))

    def _report(self, versions: dict[Topic, int]) -> None:
        news = {
            topic: version
            for topic, version in versions.items()
            if topic in self._watches and version != self._latest.get(topic)
        }
        if news:
            self._loop.call_soon_threadsafe(self._learn, news)


def _versions(topics: Collection[Topic]) -> dict[Topic, int]:
    """In plain SQL, as the ORM takes several times as long over thousands of keys."""
    rows = defaultdict(list)
    for table, row in topics:
        rows[table].append(row)
    versions = {}
    for table, keys in rows.items():
        for first in range(0, len(keys), _ROWS_A_QUERY):
            some = keys[first : first + _ROWS_A_QUERY]
            marks = ",".join(["%s"] * len(some))
            with connection.cursor() as cursor:
                cursor.execute(f"SELECT id, version FROM {table} WHERE id IN ({marks})", some)
                for key, version in cursor.fetchall():
                    versions[Topic(table, key.hex if isinstance(key, UUID) else key)] = version
    return versions
