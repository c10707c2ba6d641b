import sqlite3
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.services import backups


class Command(BaseCommand):
    help = "Make a backup the embedded database, migrate it, renew its seeds and sign its log."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--replace", action="store_true", help="set aside a database that is already there"
        )

    def handle(self, file: Path, replace: bool, **options: Any) -> None:
        try:
            kept = backups.restore(file, replace=replace)
        except (backups.Refused, OSError, sqlite3.Error) as error:
            raise CommandError(f"Nothing was restored. {error}") from None
        if kept:
            self.stdout.write(f"The database that was there is now {kept}.")
        call_command("migrate", verbosity=0, skip_checks=True)
        call_command("renew_seeds")
        self.stdout.write(f"Restored {file}.")
        call_command("seal")
        self.stdout.write(
            "If it had more before, its watchers will report that. Tell your players."
        )
