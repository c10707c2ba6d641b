from django.db import models
from django.db.models import Q

from accounts.models.players import Player


class Holiday(models.Model):
    """Written under its player's lock. The latest one's end is also `Player.away_until`."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="holidays")
    began_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    # When the sweep has the player's tables told that it is over. Null once they have been.
    due_at = models.DateTimeField(null=True)

    class Meta:
        app_label = "accounts"
        indexes = [
            models.Index(name="holidays_of", fields=["player", "ends_at"]),
            models.Index(name="holiday_due", fields=["due_at"], condition=Q(due_at__isnull=False)),
        ]
