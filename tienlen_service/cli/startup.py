"""What must hold before a command starts, with a plain message if it does not."""

import errno
import logging
import os
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import get_commands
from django.db import DatabaseError, OperationalError, connection
from django.db.backends.signals import connection_created

from tienlen_service import data_folder
from tienlen_service.plumbing.db.transactions import on_sqlite

logger = logging.getLogger(__name__)

# These need no database, or look at it themselves.
_UNGUARDED = ("check", "diffsettings", "makemigrations", "restore", "sendtestemail", "spectacular")
# These must work on any release's database, and with no key.
_ANY_DATABASE = ("backup", "dbshell", "showmigrations")


@contextmanager
def around(command: str, arguments: list[str], *, is_named: bool) -> Iterator[None]:
    """For one of Django's commands. `is_named`: whether the operator said where the data is."""
    from games.backups.services import admission, database
    from games.log.services import fingerprints

    if command in _UNGUARDED or command not in get_commands() or {"-h", "--help"} & {*arguments}:
        pass
    elif command == "migrate":
        if not is_named:
            admission.check_exists()
        before_migrating(may_generate_key=not _is_deployed())
        yield
        if database.is_up_to_date():
            fingerprints.adopt()
        return
    elif command in _ANY_DATABASE:
        admission.check_exists()
    elif command == "rotate_keys":
        admission.check_exists()
        admission.check_not_newer()
    elif command == "shell":
        # It is of use without a database too.
        with suppress(OperationalError):
            if database.exists():
                admission.check()
    else:
        admission.check()
    yield


def before_migrating(*, may_generate_key: bool) -> None:
    from games.backups.services import admission, database
    from games.log.services import fingerprints

    if on_sqlite() and not database.file().exists():
        data_folder.create()
    admission.check_not_newer()
    if may_generate_key:
        admission.generate_key_if_new()
    fingerprints.check()
    _make_private()


def before_part() -> None:
    """For `web`, `worker` and `beat`, which may start while PostgreSQL is away."""
    from games.backups.services import admission
    from games.log.services import fingerprints

    try:
        if not _is_deployed():
            admission.check_exists()
            admission.generate_key_if_new()
        if not fingerprints.secret_key():
            raise ImproperlyConfigured(
                "SECRET_KEY is not set. Give every process the same one. For a new service, make "
                'one with:\n  python -c "import secrets; print(secrets.token_urlsafe(50))"'
            )
        admission.check()
        _make_private()
        take_up_database()
    except OperationalError as error:
        logger.warning("Starting without the database, which is unavailable: %s", error)
        connection_created.connect(_check_late)
    finally:
        connection.close()


def take_up_database() -> None:
    from games.backups.services import copies
    from games.log.services import fingerprints

    fingerprints.adopt()
    try:
        copies.sweep()
    except DatabaseError as error:
        # Nothing is dealt until the sweep has done it.
        logger.warning("The seeds of this restored database are not renewed yet: %s", error)


def _check_late(**_: object) -> None:
    """What could not be checked at the start is checked before the database is first used."""
    from games.backups.services import admission

    try:
        admission.check()
    except ImproperlyConfigured as error:
        print(f"tienlen: {error}", file=sys.stderr, flush=True)
        os._exit(1)
    connection_created.disconnect(_check_late)


def _is_deployed() -> bool:
    """Its parts may then be on several machines, where each would generate another key."""
    return not on_sqlite() or settings.TIENLEN_PUBLIC_URL.startswith("https:")


def _make_private() -> None:
    """Earlier releases left these readable to all, in a folder that `mkdir` had made."""
    from games.backups.services import database

    for file in database.files() if on_sqlite() else ():
        with suppress(OSError):
            file.chmod(file.stat().st_mode & 0o700)


def unusable(error: OperationalError) -> str:
    return f"tienlen: the database cannot be used: {error}"


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # A web process whose parent was killed takes a moment to let go of the port.
    give_up_at = time.monotonic() + 1
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=2048)
        except (OSError, OverflowError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise ImproperlyConfigured(f"cannot listen on {host}:{port}: {error}") from None
            if time.monotonic() > give_up_at:
                raise ImproperlyConfigured(
                    f"port {port} is already in use on {host}. Stop what has taken it, or choose "
                    "another with --port."
                ) from None
            time.sleep(0.1)
