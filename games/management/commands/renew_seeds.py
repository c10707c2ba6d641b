from typing import Any

from django.core.management.base import BaseCommand

from games.services import seeds


class Command(BaseCommand):
    help = "Replace every seed that has not been dealt from. Run it after any restore."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        players, tables = seeds.renew_unused()
        self.stdout.write(f"Renewed the seeds of {players:,} players and {tables:,} open tables.")
