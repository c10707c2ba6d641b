import uuid

from django.contrib.sessions.models import Session
from django.db import models
from django.db.models import Q

from accounts.models.access import Token
from accounts.models.players import Player
from accounts.notices import kinds
from accounts.notices.kinds import KINDS, Channel, Kind
from tienlen_service.plumbing import clock


class Webhook(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="webhooks")
    # Set if a `play` token made it, as it then ends with that token.
    token = models.ForeignKey(Token, models.CASCADE, null=True, related_name="+")
    url = models.CharField(max_length=2000)
    # Signing needs the secret itself, so it cannot be stored hashed.
    secret = models.CharField(max_length=64)
    # Always spelled out, so that a receiver never meets a type that is newer than it is.
    types = models.JSONField(default=kinds.webhook_types)
    active = models.BooleanField(default=True)
    last_success_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        app_label = "accounts"


class Subscription(models.Model):
    """A browser that takes Web Push."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="subscriptions")
    # It ends with whichever of these made it. Those from before release 2.0.0 have neither.
    token = models.ForeignKey(Token, models.CASCADE, null=True, related_name="+")
    session = models.ForeignKey(Session, models.CASCADE, null=True, related_name="+")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.BinaryField()
    auth = models.BinaryField()
    # The path of the page that the browser is showing, until `on_screen_until`.
    on_screen = models.CharField(max_length=100, blank=True, default="", db_default="")
    on_screen_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        app_label = "accounts"


class Notice(models.Model):
    """The outbox: one row, written in the transaction that caused it."""

    class Type(models.TextChoices):
        """Names for the core's kinds. `KINDS` has every kind."""

        INVITED = "invited"
        INVITATION_DECLINED = "invitation_declined"
        GAME_STARTED = "game_started"
        YOUR_TURN = "your_turn"
        DEADLINE_NEAR = "deadline_near"
        GAME_FINISHED = "game_finished"
        GAME_CANCELLED = "game_cancelled"
        CONFIRM_EMAIL = "confirm_email"
        RESET_PASSWORD = "reset_password"
        EMAIL_CHANGED = "email_changed"
        WEBHOOK_TEST = "test"
        WEBHOOK_SWITCHED_OFF = "webhook_switched_off"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="notices")
    type = models.CharField(max_length=32, choices=kinds.choices)
    # Of these six, the one that its kind's `Subject` names is set.
    game = models.UUIDField(null=True)
    tournament = models.UUIDField(null=True)
    club = models.UUIDField(null=True)
    sheet = models.UUIDField(null=True)
    webhook = models.UUIDField(null=True)
    address = models.EmailField(blank=True)
    # More fields for the body that webhooks and browsers get.
    details = models.JSONField(default=dict)
    by_email = models.BooleanField()
    at = models.DateTimeField(default=clock.now, db_index=True)
    # When the sweep takes it up; null once it has been routed into deliveries.
    due_at = models.DateTimeField(null=True)

    class Meta:
        app_label = "accounts"
        indexes = [
            models.Index(name="notice_due", fields=["due_at"], condition=Q(due_at__isnull=False))
        ]

    @property
    def kind(self) -> Kind:
        return KINDS[self.type]

    @property
    def body(self) -> dict[str, object]:
        """What a program is sent."""
        subject = self.kind.subject.value
        return {
            "id": str(self.id),
            "type": self.type,
            "game": None,
            subject: str(getattr(self, subject)),
            **self.details,
            "at": clock.rfc3339(self.at),
        }


class Delivery(models.Model):
    """A notice on its way to one webhook, browser or mailbox."""

    class Status(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        FAILED = "failed"
        DROPPED = "dropped"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    channel = models.CharField(max_length=8, choices=Channel)
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, related_name="deliveries")
    subscription = models.ForeignKey(
        Subscription, models.CASCADE, null=True, related_name="deliveries"
    )
    # Deliveries to one place wait in one line: the webhook's id, the subscription's, or for
    # mail the player's.
    line = models.UUIDField()
    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)
    attempts = models.PositiveSmallIntegerField(default=0)
    response_status = models.PositiveSmallIntegerField(null=True)
    error = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=clock.now)
    next_attempt_at = models.DateTimeField(null=True)
    # When the sweep takes it up, which a lease can put later than the next attempt.
    due_at = models.DateTimeField(null=True)

    class Meta:
        app_label = "accounts"
        indexes = [
            models.Index(name="delivery_due", fields=["due_at"], condition=Q(due_at__isnull=False)),
            models.Index(
                name="delivery_line",
                fields=["line", "next_attempt_at"],
                condition=Q(next_attempt_at__isnull=False),
            ),
        ]


class Feed(models.Model):
    """All that happens to one player, whose id it has. Its row lock is taken after any other.

    Events are numbered under that lock, so their ids follow commit order and a cursor skips
    nothing. Nothing here has a key constraint on a player, as checking one takes a lock too.
    """

    id = models.UUIDField(primary_key=True)
    # An event's id is this plus its number. A restore raises it, which ends every older cursor.
    base = models.BigIntegerField()
    # The latest event's id.
    version = models.BigIntegerField()


class Event(models.Model):
    feed = models.ForeignKey(
        Feed, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    number = models.PositiveIntegerField()
    type = models.CharField(max_length=32)
    at = models.DateTimeField(db_index=True)
    game = models.UUIDField(null=True)
    tournament = models.UUIDField(null=True)
    club = models.UUIDField(null=True)
    sheet = models.UUIDField(null=True)
    webhook = models.UUIDField(null=True)
    message = models.BigIntegerField(null=True)
    # Whose doing it was, where that matters.
    player = models.ForeignKey(
        Player, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )

    class Meta:
        constraints = [models.UniqueConstraint(name="event_once", fields=["feed", "number"])]
