import sqlite3
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from games.backups.services import saving
from games.log.services import fingerprints


class Command(BaseCommand):
    help = "Write the database and any generated key to one file. Safe while games are played."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", type=Path, metavar="FILE", help="a new file, or a folder to put a dated one in")
        add("--keep", type=int, metavar="N", help="then delete all but the folder's newest N")

    def handle(self, file: Path, keep: int | None, **options: Any) -> None:
        if keep is not None and (keep < 1 or not file.is_dir()):
            raise CommandError("--keep takes a number from 1, and a folder that exists.")
        if file.is_dir():
            file /= saving.dated_name()
        if file.exists():
            raise CommandError(f"No backup was written. {file} already exists. Choose a new name.")
        if not file.parent.is_dir():
            raise CommandError(f"No backup was written. There is no folder {file.parent}.")
        try:
            saving.back_up(file)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"No backup was written. {error}") from None
        saving.record_backup()
        self.stdout.write(
            f"Wrote {file}, from {connection.settings_dict['NAME']}. "
            "It holds live hands and secrets, so keep it private."
        )
        if not (key := saving.generated_key()):
            self.stdout.write("A restore will also need the service's SECRET_KEY.")
        elif fingerprints.is_signing_key(key) is False:
            self.stdout.write("A restore will also need the service's TIENLEN_SIGNING_KEY.")
        if keep:
            saving.delete_old(file, keep=keep)
