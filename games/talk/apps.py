from django.apps import AppConfig


class TalkConfig(AppConfig):
    name = "games.talk"

    def ready(self) -> None:
        import games.talk.services  # noqa: F401 (it erases a deleted player's messages)
