"""Checkpoints of SQLite's write-ahead log that never run beside a write.

Before 3.51.3, a checkpoint that starts just as another connection's commit resets the log can
corrupt the database (https://sqlite.org/wal.html#walresetbug). SQLite's automatic checkpoints
take no write lock, so they are switched off, and made here under that lock instead.
"""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.db import connection
from django.db.backends.signals import connection_created
from django.dispatch import receiver

logger = logging.getLogger(__name__)

LONGEST = 4 << 20
"""In bytes. It is about where SQLite would checkpoint by itself."""


@receiver(connection_created)
def _leave_checkpoints_to_us(connection: Any, **_: object) -> None:
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA wal_autocheckpoint = 0")
        # The file shrinks to this when the log is reset, so its size tells when one is due.
        connection.connection.execute(f"PRAGMA journal_size_limit = {LONGEST}")


def checkpoint_if_long() -> None:
    """Call it outside any transaction. If it cannot be done now, a later call does it."""
    name = connection.settings_dict["NAME"]
    try:
        if Path(f"{name}-wal").stat().st_size <= LONGEST:
            return
        # A FULL checkpoint would not do: if it cannot get the write lock, it goes on without.
        with (
            closing(sqlite3.connect(name, timeout=1, isolation_level=None)) as guard,
            closing(sqlite3.connect(name)) as checkpointer,
        ):
            guard.execute("BEGIN IMMEDIATE")
            checkpointer.execute("PRAGMA wal_checkpoint(PASSIVE)")
    except FileNotFoundError:
        return
    except sqlite3.Error as error:
        logger.warning("SQLite's log was not checkpointed: %s", error)
