"""Notices that the database is a restored or copied one, whose seeds may have been shown since.

The `Home` row stores a mark that no copy shares: ids of the PostgreSQL server, or of the SQLite
file. While it differs from the present mark, nothing is dealt, and the next start or sweep renews
the seeds. An older SQLite copy written over the file keeps the mark, so deals are also counted
twice, in that row and in a file beside the database: a row that is behind the file is a copy.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.db import connection, transaction
from django.db.models import F

from accounts.notices.services import feed
from games.backups.models import Home
from games.backups.services import database, seeds
from tienlen_service import data_folder
from tienlen_service.plumbing.db.transactions import on_sqlite, writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

logger = logging.getLogger(__name__)

_RENEWING_LOCK = 0x7365_6564_73
# A new cluster, database or table is a logical restore. A new timeline, which begins the name of
# a WAL file, is a promoted standby or a recovery to a point in time.
_POSTGRESQL_MARK = """
    SELECT concat_ws(
        ' ',
        (SELECT system_identifier FROM pg_control_system()),
        (SELECT oid FROM pg_database WHERE datname = current_database()),
        'accounts_player'::regclass::oid,
        left(pg_walfile_name(pg_current_wal_lsn()), 8)
    ) WHERE NOT pg_is_in_recovery()
"""


def is_copy() -> bool:
    # Read before the row, so that a deal in between cannot put it ahead.
    deals = _read_deal_count() if on_sqlite() else 0
    home, mark = Home.objects.first(), _mark()
    return mark is not None and (home is None or home.mark != mark or home.deals < deals)


def guard_deal() -> None:
    if is_copy():
        detail = say("The service has just been restored, and is renewing its seeds. Try again.")
        raise Problem("unavailable", detail, retry_after=2)
    if on_sqlite():
        Home.objects.update(deals=F("deals") + 1)
        deals = Home.objects.get().deals
        transaction.on_commit(lambda: _write_deal_count(deals), robust=True)


def sweep(**_: object) -> None:
    if not is_copy():
        return
    with _renewal_lock() as is_locked:
        if is_locked and is_copy():
            logger.warning(
                "The database is a restored or copied one, so every unused seed was renewed. "
                "Players: %s. Open tables: %s.",
                *renew(),
            )


def renew() -> tuple[int, int]:
    """How many players' and open tables' seeds were renewed. Event cursors end too."""
    # If a failover cuts this short, the connection breaks, and no mark is stored.
    counts = seeds.renew_unused()
    feed.expire_cursors()
    _store_mark()
    return counts


def first_home(**_: object) -> None:
    """For a new database, or one that an earlier release made: the seeds that it promised hold."""
    if Home._meta.db_table in connection.introspection.table_names() and not Home.objects.exists():
        _store_mark()


def _store_mark() -> None:
    with writing():
        if on_sqlite():
            _side_file("deals").unlink(missing_ok=True)
            _side_file("deals").touch()
            if not _side_file("home").exists():
                _side_file("home").touch()
            # Before the mark is taken, as a change of owner changes it.
            data_folder.give_to_owner()
        Home.objects.update_or_create(id=1, defaults={"mark": _mark() or "", "deals": 0})


def _mark() -> str | None:
    """None on a standby, which deals nothing."""
    if on_sqlite():
        # A copy may happen to get the same inode, but no tool can give a file its old ctime.
        try:
            return f"{database.file().stat().st_ino} {_side_file('home').stat().st_ctime_ns}"
        except FileNotFoundError:
            return ""
    with connection.cursor() as cursor:
        cursor.execute(_POSTGRESQL_MARK)
        return next((mark for (mark,) in cursor.fetchall()), None)


def _write_deal_count(deals: int) -> None:
    """In place and at one width, so that a reader never finds the file empty."""
    with suppress(FileNotFoundError), _side_file("deals").open("r+b") as file:
        file.write(b"%020d" % deals)


def _read_deal_count() -> int:
    try:
        return int(_side_file("deals").read_bytes())
    except (FileNotFoundError, ValueError):
        return 0


def _side_file(suffix: str) -> Path:
    return Path(f"{database.file()}.{suffix}")


@contextmanager
def _renewal_lock() -> Iterator[bool]:
    if on_sqlite():
        with writing():
            yield True
        return
    # Not one transaction, which would lock players before games, against the order of locks.
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [_RENEWING_LOCK])
        (is_locked,) = cursor.fetchone()
        try:
            yield is_locked
        finally:
            if is_locked:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_RENEWING_LOCK])
