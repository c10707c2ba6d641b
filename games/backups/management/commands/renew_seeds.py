from typing import Any

from django.core.management.base import BaseCommand

from games.backups.services import copies


class Command(BaseCommand):
    help = "Replace every seed that has not been dealt from. Run it after a disk is rolled back."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        players, tables = copies.renew()
        self.stdout.write(
            f"Renewed every unused seed. Players: {players:,}. Open tables: {tables:,}."
        )
