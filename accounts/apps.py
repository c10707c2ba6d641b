from django.apps import AppConfig
from django.db.models.signals import post_migrate


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from tienlen_service.plumbing.db import triggers

        post_migrate.connect(triggers.install, sender=self)
