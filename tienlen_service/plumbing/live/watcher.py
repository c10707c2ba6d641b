"""Keeps track of the versions of the rows that waiting clients watch, with one thread."""

import asyncio
import json
import logging
import threading
import time
from collections import defaultdict
from uuid import UUID

from django.db import connection

from tienlen_service.plumbing.db.transactions import on_sqlite
from tienlen_service.plumbing.live.changes import CHANNEL, Topic

logger = logging.getLogger(__name__)

_RECHECK_SECONDS = 1.0
_SQLITE_TICK = 0.01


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
        # The highest version known of each watched row, by table.
        self._latest: defaultdict[str, dict[str, int]] = defaultdict(dict)
        # A newly watched row may have changed just after the view read it.
        self._has_new_rows = False
        threading.Thread(target=self._run, name="watcher", daemon=True).start()

    def follow(self, watch: Watch, seen: dict[Topic, int]) -> None:
        """Replace what the client has seen. With nothing, it stops watching."""
        for topic in watch.seen.keys() - seen.keys():
            self._watches[topic].remove(watch)
            if not self._watches[topic]:
                del self._watches[topic], self._latest[topic.table][topic.row]
        for topic in seen.keys() - watch.seen.keys():
            if topic not in self._watches:
                self._watches[topic] = set()
                self._latest[topic.table][topic.row] = seen[topic]
                self._has_new_rows = True
            self._watches[topic].add(watch)
        watch.seen = seen
        watch.wake.clear()
        if any(self._latest[table][row] > version for (table, row), version in seen.items()):
            watch.wake.set()

    def _learn(self, topic: Topic, version: int) -> None:
        latest = self._latest[topic.table]
        if version > latest.get(topic.row, version):
            latest[topic.row] = version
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
            if self._has_new_rows or time.monotonic() >= recheck_at:
                recheck_at = time.monotonic() + _RECHECK_SECONDS
                self._check()
            for notice in connection.connection.notifies(timeout=0.1):
                table, row, version = notice.payload.split()
                self._report(Topic(table, row), int(version))

    def _poll_sqlite(self) -> None:
        last = None
        while not self._loop.is_closed():
            began = time.thread_time()
            with connection.cursor() as cursor:
                # This differs once any other connection has committed.
                stamp = cursor.execute("PRAGMA data_version").fetchone()
            if self._has_new_rows or stamp != last:
                self._check()
            last = stamp
            # However many rows are watched, most of the time is left for serving.
            rest = 2 * (time.thread_time() - began) if self._watches else 5 * _SQLITE_TICK
            time.sleep(max(_SQLITE_TICK, rest))

    def _check(self) -> None:
        self._has_new_rows = False
        for table, latest in list(self._latest.items()):
            for row, version in _newer(table, latest.copy()) if latest else ():
                self._report(Topic(table, row), version)

    def _report(self, topic: Topic, version: int) -> None:
        if topic in self._watches:
            self._loop.call_soon_threadsafe(self._learn, topic, version)


def _newer(table: str, known: dict[str, int]) -> list[tuple[str, int]]:
    """The database compares them: fetching thousands of rows into Python takes far longer."""
    if on_sqlite():
        pairs = f"json_each(%s) known CROSS JOIN {table} watched WHERE watched.id = known.key"
    else:
        pairs = (
            f"json_each_text(%s::json) known, {table} watched WHERE watched.id = known.key::uuid"
        )
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT watched.id, version FROM {pairs} AND version > CAST(known.value AS bigint)",
            [json.dumps(known)],
        )
        return [(UUID(str(key)).hex, version) for key, version in cursor.fetchall()]
