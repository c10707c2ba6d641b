import sqlite3
from pathlib import Path
from typing import Any

import psycopg
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from games.backups.services import restoring
from games.backups.services.database import Refused
from games.log.services import fingerprints
from games.models import Game
from tienlen_service import data_folder


class Command(BaseCommand):
    help = "Bring a backup back into SQLite or PostgreSQL, with its key, and renew its seeds."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--replace", action="store_true", help="set aside a database that is already there"
        )

    def handle(self, file: Path, replace: bool, **options: Any) -> None:
        key_before = data_folder.stored_key()
        try:
            kept = restoring.restore(file, replace=replace)
        except (Refused, OSError, sqlite3.Error, psycopg.Error, DatabaseError) as error:
            # The lines after the first quote the row, which may hold a seed.
            why = str(error).partition("\n")[0]
            raise CommandError(f"Nothing was restored. {why}") from None
        if kept:
            self.stdout.write(f"The database that was there is now {kept}.")
        if key_before not in ("", data_folder.stored_key()):
            self.stdout.write(
                "The backup's key has replaced the data folder's. If you had rotated it since "
                "the backup, run `tienlen rotate-keys` again."
            )
        call_command("renew_seeds")
        self.stdout.write(f"Restored {file}.")
        if playing := Game.objects.filter(status=Game.Status.ACTIVE).count():
            self.stdout.write(
                f"Games in mid-play: {playing:,}. They keep their hands, which have been shown "
                "if the game ended after the backup."
            )
        if missing := fingerprints.missing_keys():
            self.stdout.write(
                f"The service will not start yet, as it still needs a key. {' '.join(missing)} "
                "Give it the key that it had. If that is lost, run `tienlen rotate-keys --lost`."
            )
        elif fingerprints.secret_key():
            fingerprints.adopt()
            call_command("seal")
            self.stdout.write(
                "Games that ended after the backup are gone from the log, and `watch-log` will "
                "report that. If there were any, tell your players."
            )
        else:
            self.stdout.write(
                "This backup holds no key, and nothing in it was signed with one. Set the "
                "service's SECRET_KEY, or `tienlen serve` will generate a new one."
            )
