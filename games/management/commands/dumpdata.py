from typing import Any

from django.apps import apps
from django.core.management.commands import dumpdata


class Command(dumpdata.Command):
    help = f"{dumpdata.Command.help} `accounts` and `games` include the apps inside them."

    def handle(self, *labels: str, **options: Any) -> None:
        # A dump of `accounts games` is how a service moves, so it must leave no subject behind.
        inside = [
            app.label
            for app in apps.get_app_configs()
            if app.name.partition(".")[0] in labels and app.label not in labels
        ]
        super().handle(*labels, *inside, **options)
