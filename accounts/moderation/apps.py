from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "accounts.moderation"

    def ready(self) -> None:
        from accounts.moderation.services.acts import forget
        from accounts.services.players import erasing

        erasing.connect(forget)
