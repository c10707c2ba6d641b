from django.apps import AppConfig


class HolidaysConfig(AppConfig):
    name = "games.holidays"

    def ready(self) -> None:
        import games.holidays.services.going_away  # noqa: F401 (it joins the sweep)
