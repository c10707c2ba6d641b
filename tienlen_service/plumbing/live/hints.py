"""Hints between processes that a row has changed. Listeners also poll, so a hint may be lost.

PostgreSQL carries them as notifications. With SQLite they are lines of a file beside the database.
"""

import logging
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from uuid import UUID

from django.db import Error, connection, models

from tienlen_service.plumbing.db.transactions import on_sqlite

logger = logging.getLogger(__name__)

CHANNEL = "tienlen_changes"

_MAX_FILE_BYTES = 64 << 10
_FILE_TICK = 0.01
_QUIET_SECONDS = 0.05


class Topic(NamedTuple):
    """A watched row."""

    table: str
    row: str

    @classmethod
    def of(cls, model: type[models.Model], key: UUID) -> "Topic":
        return cls(model._meta.db_table, key.hex)


Hint = tuple[Topic, int]

local_handler: Callable[[Topic, int, object], None] | None = None
"""Set by a web process, which tells its own clients first and sends hints in batches."""


def give(topic: Topic, version: int, source: object) -> None:
    if local_handler:
        local_handler(topic, version, source)
    else:
        send([(topic, version)])


def send(hints: Iterable[Hint]) -> None:
    """Outside any transaction, as NOTIFY would make all commits queue for one lock."""
    text = "".join(f"{table} {row} {version}\n" for (table, row), version in hints)
    try:
        if not on_sqlite():
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, text])
            return
        with _file().open("ab") as file:
            if file.tell() > _MAX_FILE_BYTES:
                file.truncate(0)
            file.write(text.encode())
    except (Error, OSError) as error:
        logger.warning("A change was not announced: %s", error)


def listen() -> Iterator[list[Hint]]:
    """Hints as they come, and an empty list every so often when none do."""
    for text in _lines_added() if on_sqlite() else _notifications():
        hints = []
        for line in text.splitlines():
            # The file may have been emptied and refilled between two reads.
            with suppress(ValueError):
                table, row, version = line.split()
                hints.append((Topic(table, row), int(version)))
        yield hints


def _notifications() -> Iterator[str]:
    with connection.cursor() as cursor:
        cursor.execute(f"LISTEN {CHANNEL}")
    while True:
        notices = connection.connection.notifies(timeout=_QUIET_SECONDS, stop_after=1)
        yield "\n".join([notice.payload for notice in notices])


def _lines_added() -> Iterator[str]:
    with _file().open("a+b", buffering=0) as file:
        while True:
            time.sleep(_FILE_TICK)
            if os.fstat(file.fileno()).st_size < file.tell():
                file.seek(0)
            yield file.read().decode(errors="replace")


def _file() -> Path:
    return Path(f"{connection.settings_dict['NAME']}-hints")
