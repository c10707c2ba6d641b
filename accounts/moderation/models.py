import uuid

from django.db import models
from django.db.models import Q

from accounts.models import Player
from tienlen_service.plumbing import clock


class Block(models.Model):
    """Made under the lock of `player`, who wants no more of `blocked`."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="block_once", fields=["player", "blocked"])]


class Report(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    reporter = models.ForeignKey(Player, models.PROTECT, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    game = models.UUIDField(null=True)
    club = models.UUIDField(null=True)
    message = models.PositiveBigIntegerField(null=True)
    quote = models.TextField("the reported text", blank=True)
    reason = models.TextField()
    created_at = models.DateTimeField(default=clock.now)
    closed = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(name="open_reports", fields=["created_at"], condition=Q(closed=False))
        ]

    def __str__(self) -> str:
        return f"report of {self.player}"


class Act(models.Model):
    """What an operator did to a player, written in the transaction that did it."""

    class Kind(models.TextChoices):
        SUSPEND = "suspend"
        REINSTATE = "reinstate"
        RENAME = "rename"
        ERASE = "erase"
        ADJUST = "adjust"
        CLOSE_REPORT = "close_report"

    at = models.DateTimeField(default=clock.now)
    # A name and no foreign key, as whoever runs a command need have no account.
    operator = models.CharField(max_length=100)
    kind = models.CharField(max_length=16, choices=Kind)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    reason = models.CharField(max_length=200)
    detail = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"act {self.pk}"
