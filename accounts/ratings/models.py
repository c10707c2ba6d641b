from django.db import models

from accounts.models.players import Player
from tienlen_service.plumbing import clock


class Meeting(models.Model):
    """A recent game that moved two players' ratings. `first` has the lower id."""

    first = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    second = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    at = models.DateTimeField(default=clock.now, db_index=True)

    class Meta:
        app_label = "accounts"
        indexes = [models.Index(name="meetings_of", fields=["first", "second", "at"])]

    def __str__(self) -> str:
        return f"meeting {self.pk}"
