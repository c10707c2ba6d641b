import sqlite3
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.services import backups


class Command(BaseCommand):
    help = "Write a consistent copy of the embedded database. Safe while games are played."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, file: Path, **options: Any) -> None:
        try:
            backups.back_up(file)
        except (backups.Refused, OSError, sqlite3.Error) as error:
            raise CommandError(f"No backup was written. {error}") from None
        self.stdout.write(f"Wrote {file}. It holds live hands and seeds, so keep it private.")
