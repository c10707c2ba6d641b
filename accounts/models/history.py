"""Names that are taken or reserved, and email changes that the old address can still undo."""

from django.db import models
from django.db.models import Q

from accounts.models.players import Player
from tienlen_service.plumbing import clock


class Claim(models.Model):
    """One of `names.looks_of` a name, which nobody else's new name may have."""

    look = models.CharField(max_length=64, db_index=True)
    # Null if not even the player who had the name may take it again.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="claims")
    since = models.DateTimeField(default=clock.now)
    # Null while the name is in use.
    until = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(name="claim_lapses", fields=["until"], condition=Q(until__isnull=False))
        ]


class EmailChange(models.Model):
    """A confirmed address that was replaced or removed, and whose reader can undo that."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="email_changes")
    old_email = models.EmailField()
    at = models.DateTimeField(default=clock.now, db_index=True)
    password_changed_since = models.BooleanField(default=False)
