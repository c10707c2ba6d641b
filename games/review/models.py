"""A review, which is also its own entry in the queue, and what each player takes from it."""

import uuid

from django.db import models
from django.db.models import Q

from accounts.models import Player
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
    # When the sweep publishes it again. Null once it is ready and its drills are made.
    due_at = models.DateTimeField(null=True)
    # Until then it is one worker's, which renews this while it lives.
    taken_until = models.DateTimeField(default=clock.now)
    # Those that failed. One that was cut short by a restart does not count.
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(name="review_due", fields=["due_at"], condition=Q(due_at__isnull=False))
        ]


class Performance(models.Model):
    """A player's figures in one review, in stakes. They are copied here to be summed."""

    player = models.ForeignKey(Player, models.PROTECT, db_index=False, related_name="+")
    game = models.ForeignKey(Game, models.PROTECT, db_index=False, related_name="+")
    luck = models.FloatField()
    loss = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(name="performance_once", fields=["player", "game"])]


class Drill(models.Model):
    """A player's mistake, to be played again."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.PROTECT, db_index=False, related_name="+")
    game = models.ForeignKey(Game, models.PROTECT, db_index=False, related_name="+")
    move = models.PositiveIntegerField()
    # The code of the mistake's reason, if its position shows one.
    kind = models.CharField(max_length=32, blank=True)
    loss = models.FloatField()
    best = models.JSONField()
    # Every possible answer is graded beforehand, so that no web process needs the search.
    grades = models.JSONField()
    # Right answers since the last wrong one.
    streak = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="drill_once", fields=["player", "game", "move"])
        ]
        indexes = [models.Index(name="drills_due", fields=["player", "due_at"])]
