from django.db import models
from django.db.models import F, Q

from accounts.models import Player
from tienlen_service.plumbing import clock


class Friendship(models.Model):
    """One player's side of it. The two sides change together, under both players' locks."""

    class Status(models.TextChoices):
        """What `other` is to `player`."""

        FRIEND = "friend"
        ASKED = "asked"
        ASKING = "asking"

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    status = models.CharField(max_length=8, choices=Status)
    since = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="friendship_once", fields=["player", "other"]),
            models.CheckConstraint(name="not_own_friend", condition=~Q(player=F("other"))),
        ]


class Request(models.Model):
    """A recent one, whatever came of it: withdrawing a request does not earn another."""

    asker = models.ForeignKey(Player, models.CASCADE, related_name="+")
    asked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=clock.now, db_index=True)
