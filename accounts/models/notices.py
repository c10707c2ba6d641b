import uuid

from django.db import models
from django.db.models import Q

from accounts.models.players import Player
from tienlen_service.plumbing import clock


class Webhook(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="webhooks")
    url = models.CharField(max_length=2000)
    # Signing needs the secret itself, so it cannot be stored hashed.
    secret = models.CharField(max_length=64)
    active = models.BooleanField(default=True)
    last_success_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return str(self.id)


class Notice(models.Model):
    """The outbox: one row, written in the transaction that caused it."""

    class Type(models.TextChoices):
        INVITED = "invited"
        GAME_STARTED = "game_started"
        YOUR_TURN = "your_turn"
        DEADLINE_NEAR = "deadline_near"
        GAME_FINISHED = "game_finished"
        GAME_CANCELLED = "game_cancelled"
        # These two have no game, and are only ever mailed.
        CONFIRM_EMAIL = "confirm_email"
        RESET_PASSWORD = "reset_password"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="notices")
    type = models.CharField(max_length=16, choices=Type)
    game = models.UUIDField(null=True)
    by_email = models.BooleanField()
    at = models.DateTimeField(default=clock.now, db_index=True)
    # When the sweep takes it up; null once it has been routed into deliveries.
    due_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(name="notice_due", fields=["due_at"], condition=Q(due_at__isnull=False))
        ]

    def __str__(self) -> str:
        return f"{self.type} {self.id}"


class Delivery(models.Model):
    """A notice on its way to one webhook, or, with none, to the player's email address."""

    class Status(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        FAILED = "failed"
        DROPPED = "dropped"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, related_name="deliveries")
    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)
    attempts = models.PositiveSmallIntegerField(default=0)
    response_status = models.PositiveSmallIntegerField(null=True)
    error = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=clock.now)
    next_attempt_at = models.DateTimeField(null=True)
    # When the sweep takes it up, which a lease can put later than the next attempt.
    due_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(name="delivery_due", fields=["due_at"], condition=Q(due_at__isnull=False))
        ]

    def __str__(self) -> str:
        return str(self.id)
