"""Bringing the database up to date, with a way back."""

import sqlite3

from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection

from games.backups.services import database, saving


def back_up_and_migrate() -> None:
    if not (applied := database.applied()):
        print(f"Creating a new database at {connection.settings_dict['NAME']}.", flush=True)
    elif not database.is_up_to_date():
        try:
            # Named by the schema, so that an upgrade that fails at each start cannot fill the disk.
            saving.back_up(file := saving.in_data_folder(f"before-upgrade-{len(applied)}.backup"))
        except (OSError, sqlite3.Error) as error:
            raise ImproperlyConfigured(
                f"the database was not upgraded, as it could not be backed up first: {error}."
            ) from None
        print(f"Upgrading the database. It is backed up in {file}.", flush=True)
    call_command("migrate", verbosity=0, skip_checks=True)
