"""What must hold before a command starts, with a plain message if it does not."""

import errno
import logging
import os
import socket
import time
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from tienlen_service import data_folder
from tienlen_service.plumbing.db.transactions import on_sqlite

logger = logging.getLogger(__name__)


def prepare_data_folder() -> None:
    try:
        data_folder.prepare()
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot use {data_folder.location()} as the data folder: {error.strerror}. "
            "Choose another with --data."
        ) from None


def require_secret() -> None:
    """For the parts that run one by one, and so may be on several machines."""
    deployed = os.environ.get("DATABASE_URL") or "https:" in os.environ.get(
        "TIENLEN_PUBLIC_URL", ""
    )
    if deployed and not os.environ.get("SECRET_KEY", "").strip():
        raise ImproperlyConfigured(
            "SECRET_KEY is not set. Give every process the same one, made for example with:\n"
            '  python -c "import secrets; print(secrets.token_urlsafe(50))"'
        )


def require_database(*, may_be_down: bool = False) -> None:
    django.setup()
    name = settings.DATABASES["default"]["NAME"]
    if on_sqlite() and not Path(str(name)).exists():
        raise ImproperlyConfigured(
            f"there is no database at {name}. Name its folder with --data, or create one with "
            "`tienlen migrate`."
        )
    try:
        executor = MigrationExecutor(connection)
    except OperationalError as error:
        if not may_be_down:
            raise
        logger.warning("Starting without the database, which is unavailable: %s", error)
        return
    finally:
        connection.close()
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise ImproperlyConfigured("the database is not up to date. Run `tienlen migrate` first.")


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
