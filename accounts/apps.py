from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.module_loading import autodiscover_modules


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        import accounts.delivery.outbox  # noqa: F401 (it joins the sweep)
        from tienlen_service.plumbing.db import triggers

        autodiscover_modules("notices")
        post_migrate.connect(triggers.install, sender=self)
