"""Tracks the versions of watched rows across processes, in two background threads.

One sends this process's hints. The other receives hints, and also polls the database every second
in case one was lost.
"""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from queue import SimpleQueue
from uuid import UUID

import msgspec
from django.db import connection

from tienlen_service.plumbing.db.transactions import drop_dead_connection, on_sqlite
from tienlen_service.plumbing.live import hints
from tienlen_service.plumbing.live.hints import Hint, Topic

logger = logging.getLogger(__name__)

_RECHECK_SECONDS = 1.0
_NEW_ROWS_SECONDS = 0.05
_GATHER_SECONDS = 0.03
# A PostgreSQL notification holds at most 8,000 bytes.
_MAX_BATCH = 80
_MAX_UNSENT = 1000


class Versions:
    """The highest version known of each watched row. `on_newer` is called from another thread."""

    def __init__(self, on_newer: Callable[[Topic, int], object]) -> None:
        self._on_newer = on_newer
        self.latest: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self._new_rows: SimpleQueue[Hint] = SimpleQueue()
        self._unsent: SimpleQueue[Hint] = SimpleQueue()
        threading.Thread(target=self._keep_listening, name="listener", daemon=True).start()
        threading.Thread(target=self._keep_sending, name="announcer", daemon=True).start()

    def watch(self, topic: Topic, version: int) -> None:
        self.latest[topic.table][topic.row] = version
        # Check it soon: it may have changed between the view's read and now.
        self._new_rows.put((topic, version))

    def announce(self, topic: Topic, version: int) -> None:
        if self._unsent.qsize() < _MAX_UNSENT:
            self._unsent.put((topic, version))

    def _keep_sending(self) -> None:
        before = set[Topic]()
        while True:
            batch = [self._unsent.get()]
            batch += [self._unsent.get() for _ in range(min(self._unsent.qsize(), _MAX_BATCH))]
            drop_dead_connection()
            hints.send(batch)
            # A notification wakes every process, so pause to collect a larger batch. There is no
            # pause while the same rows keep changing, as when only one game is being played.
            if before != (before := {topic for topic, _ in batch}) and len(batch) < _MAX_BATCH:
                time.sleep(_GATHER_SECONDS)

    def _keep_listening(self) -> None:
        while True:
            try:
                self._listen()
            except Exception as error:
                logger.warning("Cannot watch the database: %s", error)
                connection.close()
                time.sleep(_RECHECK_SECONDS)

    def _listen(self) -> None:
        check_all_at = check_new_at = 0.0
        for received in hints.listen():
            for topic, version in received:
                if version > self.latest.get(topic.table, {}).get(topic.row, version):
                    self._on_newer(topic, version)
            if (now := time.monotonic()) < check_new_at:
                continue
            check_new_at, known = now + _NEW_ROWS_SECONDS, defaultdict[str, dict[str, int]](dict)
            for _ in range(self._new_rows.qsize()):
                (table, row), known[table][row] = self._new_rows.get()
            if now >= check_all_at:
                check_all_at = now + _RECHECK_SECONDS
                known.update({table: rows.copy() for table, rows in list(self.latest.items())})
            for table, rows in known.items():
                for row, version in _newer(table, rows) if rows else ():
                    self._on_newer(Topic(table, row), version)


def _newer(table: str, known: dict[str, int]) -> list[tuple[str, int]]:
    """The rows with a higher version than `known`. SQL compares them far faster than Python."""
    if on_sqlite():
        pairs = f"json_each(%s) known CROSS JOIN {table} watched WHERE watched.id = known.key"
    else:
        pairs = (
            f"json_each_text(%s::json) known, {table} watched WHERE watched.id = known.key::uuid"
        )
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT watched.id, version FROM {pairs} AND version > CAST(known.value AS bigint)",
            [msgspec.json.encode(known).decode()],
        )
        return [(UUID(str(key)).hex, version) for key, version in cursor.fetchall()]
