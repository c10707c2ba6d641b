from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.log.services import appending, reading, seals


class Command(BaseCommand):
    help = "Enter in the log every finished game that it lacks."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        try:
            seals.enter_all()
        except appending.Unsound as error:
            raise CommandError(f"The log cannot be signed, as {error.why}.") from None
        newest = reading.newest_checkpoint()
        assert newest is not None
        self.stdout.write(f"Entries in the log: {newest.size:,}, signed by the key {newest.key}")
