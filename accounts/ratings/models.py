from django.db import models

from accounts.models.players import Player
from accounts.models.rated import Rated
from tienlen_service.plumbing import clock


class Meeting(models.Model):
    """A recent game that moved two players' ratings. `first` has the lower id."""

    first = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    second = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    at = models.DateTimeField(default=clock.now, db_index=True)

    class Meta:
        app_label = "accounts"
        indexes = [models.Index(name="meetings_of", fields=["first", "second", "at"])]


class RatingStep(models.Model):
    """A player's rating after one of their rated games."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    # Their `rated_games` by then.
    number = models.PositiveIntegerField()
    game = models.UUIDField()
    at = models.DateTimeField(default=clock.now)
    rating = models.IntegerField()
    change = models.SmallIntegerField()

    class Meta:
        app_label = "accounts"
        constraints = [
            models.UniqueConstraint(name="rating_step_once", fields=["player", "number"])
        ]


class Level(Rated):
    """The rating of a level of the house's bots. Only the sweep writes it."""

    id = models.UUIDField(primary_key=True)
    name = models.CharField(max_length=16, unique=True)

    class Meta:
        app_label = "accounts"

    def __str__(self) -> str:
        return self.name


class LevelResult(models.Model):
    """One bot's place in a game with a program, until the sweep has rated it."""

    level = models.CharField(max_length=16)
    place = models.PositiveSmallIntegerField()
    # Each is a `skill.Opponent`.
    opponents = models.JSONField()

    class Meta:
        app_label = "accounts"
