from django.db import models

FIRST_RATING = 1000


def no_places() -> list[int]:
    return [0, 0, 0, 0]


class Rated(models.Model):
    """What a player and a level of the house's bots both have: see `accounts.ratings`."""

    mu = models.FloatField(default=25.0)
    sigma = models.FloatField(default=25 / 3)
    rating = models.IntegerField(default=FIRST_RATING)
    rated_games = models.PositiveIntegerField(default=0)
    rated_places = models.JSONField(default=no_places)
    # The ids of the first few.
    rated_opponents = models.JSONField(default=list)
    established = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def provisional(self) -> bool:
        return not self.established
