from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "games.review"

    def ready(self) -> None:
        import games.review.services.queue  # noqa: F401 (it joins the sweep, and erases drills)
