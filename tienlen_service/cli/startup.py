"""What must hold of the database and the keys before a command starts. Needs `django.setup()`."""

import logging
import os
import sys
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from django.db import DatabaseError, OperationalError, connection
from django.db.backends.signals import connection_created

from games.backups.services import copies, database
from games.log.services import fingerprints
from tienlen_service import data_folder
from tienlen_service.plumbing.db.transactions import on_sqlite

logger = logging.getLogger(__name__)

# These need no database, or look at it themselves.
_UNCHECKED = ("check", "diffsettings", "makemigrations", "restore", "sendtestemail", "spectacular")
# These must work on any release's database, and with no key.
_ANY_DATABASE = ("backup", "dbshell", "showmigrations")


def run_management_command(command: str, arguments: list[str], *, data_is_named: bool) -> None:
    """`data_is_named`: whether the operator gave a data folder or a database."""
    argv = ["tienlen", command, *arguments]
    if command in _UNCHECKED or command not in get_commands() or {"-h", "--help"} & {*arguments}:
        pass
    elif command == "migrate":
        # Run in the wrong directory, it would otherwise make a second data folder there.
        if not data_is_named:
            _check_exists()
        before_migrating(may_generate_key=not _is_deployed())
        execute_from_command_line(argv)
        if database.is_up_to_date():
            fingerprints.adopt()
        return
    elif command in _ANY_DATABASE:
        _check_exists()
    elif command == "rotate_keys":
        _check_exists()
        _check_not_newer()
    elif command == "shell":
        # It is of use without a database too.
        with suppress(OperationalError):
            if database.exists():
                check_database()
    else:
        check_database()
    execute_from_command_line(argv)


def check_database() -> None:
    """That it exists, has this release's migrations, and has our keys. Changes nothing."""
    _check_exists()
    _check_not_newer()
    if not database.is_up_to_date():
        raise ImproperlyConfigured("the database is not up to date. Run `tienlen migrate` first.")
    fingerprints.check()


def before_migrating(*, may_generate_key: bool) -> None:
    if on_sqlite() and not database.file().exists():
        data_folder.create()
    _check_not_newer()
    if may_generate_key:
        _generate_key_if_new()
    fingerprints.check()
    _make_private()


def before_part() -> None:
    """For `web`, `worker` and `beat`, which may start while PostgreSQL is away."""
    try:
        if not _is_deployed():
            _check_exists()
            _generate_key_if_new()
        if not fingerprints.secret_key():
            raise ImproperlyConfigured(
                "SECRET_KEY is not set. Give every process the same one. For a new service, make "
                'one with:\n  python -c "import secrets; print(secrets.token_urlsafe(50))"'
            )
        check_database()
        _make_private()
        prepare_database()
    except OperationalError as error:
        logger.warning("Starting without the database, which is unavailable: %s", error)
        connection_created.connect(_check_on_first_connection)
    finally:
        connection.close()


def prepare_database() -> None:
    """Record our keys in a database that has none, and renew the seeds of a restored one."""
    fingerprints.adopt()
    try:
        copies.sweep()
    except DatabaseError as error:
        # Nothing is dealt until the sweep has done it.
        logger.warning("The seeds of this restored database are not renewed yet: %s", error)


def _check_on_first_connection(**_: object) -> None:
    try:
        check_database()
    except ImproperlyConfigured as error:
        print(f"tienlen: {error}", file=sys.stderr, flush=True)
        # This may be any thread, and `sys.exit` would end only that.
        os._exit(1)
    connection_created.disconnect(_check_on_first_connection)


def _check_exists() -> None:
    if not database.exists():
        name = connection.settings_dict["NAME"]
        raise ImproperlyConfigured(
            f"there is no database at {name}. Name its folder with --data, or create one with "
            "`tienlen serve`."
            if on_sqlite()
            else f"the database {name} is empty. Check DATABASE_URL, or run `tienlen migrate`."
        )


def _check_not_newer() -> None:
    if why := database.why_too_new(database.applied()):
        raise ImproperlyConfigured(f"the database {why}")


def _generate_key_if_new() -> None:
    if not fingerprints.secret_key() and not fingerprints.has_keys():
        settings.SECRET_KEY = data_folder.generate_key()


def _is_deployed() -> bool:
    """Its parts may then be on several machines, where each would generate another key."""
    return not on_sqlite() or settings.TIENLEN_PUBLIC_URL.startswith("https:")


def _make_private() -> None:
    """Earlier releases left these readable to all, in a folder that `mkdir` had made."""
    for file in database.files() if on_sqlite() else ():
        with suppress(OSError):
            file.chmod(file.stat().st_mode & 0o700)
