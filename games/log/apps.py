from django.apps import AppConfig


class LogConfig(AppConfig):
    name = "games.log"

    def ready(self) -> None:
        from games.log.services import seals
        from tienlen_service.plumbing.db.sweeping import sweeping

        sweeping.connect(seals.sweep)
