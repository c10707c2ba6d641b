from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class NoticesConfig(AppConfig):
    name = "accounts.notices"

    def ready(self) -> None:
        import accounts.notices.account
        import accounts.notices.delivery.attempts  # noqa: F401 (it joins the sweep)

        autodiscover_modules("notices")
