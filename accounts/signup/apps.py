from django.apps import AppConfig


class SignUpConfig(AppConfig):
    name = "accounts.signup"

    def ready(self) -> None:
        from accounts.services.players import erasing
        from accounts.signup import services

        erasing.connect(services.forget)
