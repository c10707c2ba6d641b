"""Restoring a backup: its rows are loaded into its own release's tables, and then migrated."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games.backups.models import Home
from games.backups.services import archive, database, saving
from games.backups.services.archive import Archive
from games.backups.services.database import Refused
from games.log.services import fingerprints
from tienlen_service import data_folder
from tienlen_service.plumbing.db.transactions import on_sqlite


def restore(file: Path, *, replace: bool) -> Path | None:
    """All or nothing. With `replace`, gives where the database that was there has been kept."""
    with archive.opened(file) as backup:
        if why := database.why_too_new(backup.migrations):
            raise Refused(f"{file} {why}")
        # A log left by a crash counts too: SQLite would replay it onto the restored database.
        if is_taken := bool(database.files() if on_sqlite() else database.applied()):
            if not replace:
                where = connection.settings_dict["NAME"]
                what = "a database, or its log," if on_sqlite() else "a database"
                raise Refused(
                    f"There is already {what} at {where}. Restore somewhere else, or stop the "
                    "service and add --replace."
                )
            database.check_unused()
        if on_sqlite() or backup.secret_key:
            data_folder.create()
        kept = (_into_sqlite if on_sqlite() else _into_postgresql)(backup, is_taken)
        if backup.secret_key:
            if fingerprints.secret_key() in ("", data_folder.stored_key()):
                settings.SECRET_KEY = backup.secret_key
            data_folder.store_key(backup.secret_key)
    return kept


def _into_sqlite(backup: Archive, is_taken: bool) -> Path | None:
    target = database.file()
    kept = data_folder.replaced_name(target)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".restoring-") as folder:
        with _connected_to(draft := Path(folder) / target.name):
            _create_tables(backup)
            with transaction.atomic():
                backup.load(_our_tables())
            _upgrade()
        for file in database.files():
            file.rename(f"{kept}{file.name.removeprefix(target.name)}")
        draft.replace(target)
    return kept if is_taken else None


def _into_postgresql(backup: Archive, is_taken: bool) -> Path | None:
    kept = None
    if is_taken:
        saving.back_up(kept := data_folder.replaced_name(saving.in_data_folder("postgresql")))
    with transaction.atomic(), connection.cursor() as cursor:
        for table in _our_tables():
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        _create_tables(backup)
        backup.load(_our_tables())
        _upgrade()
    return kept


def _create_tables(backup: Archive) -> None:
    executor, wanted = MigrationExecutor(connection), backup.migrations
    every = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(step, back) for step, back in every if (step.app_label, step.name) in wanted]
    executor.migrate(sorted(wanted), plan)


def _upgrade() -> None:
    executor = MigrationExecutor(connection, _between_migrations)
    executor.migrate(executor.loader.graph.leaf_nodes())
    # Nothing is left to apply, but this installs the triggers.
    call_command("migrate", verbosity=0, skip_checks=True)
    # So that it counts as a copy, and its seeds are renewed even if this command is cut short.
    Home.objects.update(mark="restored")


def _between_migrations(action: str, *_: object) -> None:
    """Does what a commit would: PostgreSQL alters no table that has checks pending."""
    if action == "apply_success" and not on_sqlite():
        connection.check_constraints()


def _our_tables() -> list[str]:
    """Not those of anything else that shares the database."""
    prefixes = ("django_", *{f"{app}_" for app, _ in database.applied()})
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]


@contextmanager
def _connected_to(file: Path) -> Iterator[None]:
    """Data migrations use the default connection, so a second one would not do."""
    connection.close()
    own, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], file
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = own
