from django.apps import AppConfig


class TalkConfig(AppConfig):
    name = "games.talk"

    def ready(self) -> None:
        import games.talk.schemas  # noqa: F401 (it answers streams, reports and erasures)
