from django.apps import AppConfig
from django.db.models.signals import post_migrate


class BackupsConfig(AppConfig):
    name = "games.backups"

    def ready(self) -> None:
        from games.backups.services import copies
        from games.backups.services.seeds import dealing
        from tienlen_service.plumbing.db.sweeping import sweeping

        post_migrate.connect(copies.first_home, sender=self)
        dealing.connect(copies.guard_deal)
        sweeping.connect(copies.sweep)
