from itertools import chain
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import Progress

from games.log.services.audit import remarks, untrusted_keys
from games.proof.notes import Key
from games.proof.reports import printable, read_key
from games.services import audit


class Command(BaseCommand):
    help = "Check every game, every balance, the log and the triggers. Safe while games are played."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--key",
            type=read_key,
            action="append",
            help="an earlier key of the log; any other is then a fault; may be repeated",
        )

    def handle(self, key: list[Key] | None, **options: Any) -> None:
        console, count, size = Console(stderr=True), 0, audit.size()
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Auditing", total=sum(size))
            faults = audit.faults(lambda done: bar.advance(task, done))
            for fault in chain(faults, untrusted_keys(key) if key else ()):
                count += 1
                print(printable(fault))
        for remark in remarks():
            print(printable(remark))
        checked = f"{size.games:,} games and {size.players:,} players"
        if count:
            raise CommandError(f"The audit of {checked} found {count:,} faults.")
        print(f"The audit of {checked} found nothing wrong.")
