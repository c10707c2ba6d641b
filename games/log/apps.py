from django.apps import AppConfig


class LogConfig(AppConfig):
    name = "games.log"

    def ready(self) -> None:
        from games.log.services import audit, seals
        from games.services.audit import auditing
        from tienlen_service.plumbing.db.sweeping import sweeping

        auditing.connect(audit.faults)
        sweeping.connect(seals.sweep)
