from typing import Any

from django.core.management.base import BaseCommand, CommandError
from rich.console import Console
from rich.progress import Progress

from games.services import audit


class Command(BaseCommand):
    help = "Check every game, every balance and the triggers. Safe while games are played."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        console, count, size = Console(stderr=True), 0, audit.size()
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Auditing", total=sum(size))
            for fault in audit.faults(lambda done: bar.advance(task, done)):
                count += 1
                print(fault)
        checked = f"{size.games:,} games and {size.players:,} players"
        if count:
            raise CommandError(f"The audit of {checked} found {count:,} faults.")
        print(f"The audit of {checked} found nothing wrong.")
