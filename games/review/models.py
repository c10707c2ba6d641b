"""A review, which is also its own entry in the queue."""

from django.db import models
from django.db.models import Q

from games.models import Game
from tienlen_service.plumbing import clock


class Review(models.Model):
    """Made when it is first asked for. Once it has its findings, it never changes."""

    game = models.OneToOneField(Game, models.PROTECT, primary_key=True, related_name="+")
    asked_at = models.DateTimeField(default=clock.now)
    # Reviews are made in this order. Asking for many puts the later ones further back.
    turn_at = models.DateTimeField(default=clock.now)
    # Keyed hashes of who asked and from where, kept only until it is ready.
    asker = models.CharField(max_length=40, blank=True, default="")
    address = models.CharField(max_length=40, blank=True, default="")
    findings = models.JSONField(null=True)
    # When the sweep publishes it again. Null once it is ready.
    due_at = models.DateTimeField(null=True)
    # Until then it is one worker's, which renews this while it lives.
    taken_until = models.DateTimeField(default=clock.now)
    # Those that failed. One that was cut short by a restart does not count.
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(name="review_due", fields=["due_at"], condition=Q(due_at__isnull=False))
        ]

    def __str__(self) -> str:
        return f"review of {self.game_id}"
