from django.apps import AppConfig
from django.db.models.signals import post_migrate


class BackupsConfig(AppConfig):
    name = "games.backups"

    def ready(self) -> None:
        from games.backups.services import copies
        from tienlen_service.plumbing.db.sweeping import sweeping

        post_migrate.connect(copies.first_home, sender=self)
        sweeping.connect(copies.sweep)
