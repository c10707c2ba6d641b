from django.db import models
from django.db.models import Q

from accounts.models.players import Player
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.triggers import AppendOnly


class Transfer(AppendOnly):
    """Chips leaving one player's free chips, or reaching another's, or both.

    A side with no player is the house, except that a hold goes to, and a release comes from,
    the same player's held chips.
    """

    class Kind(models.TextChoices):
        GRANT = "grant"
        HOLD = "hold"
        RELEASE = "release"
        PAYMENT = "payment"
        ADJUSTMENT = "adjustment"

    # Names what the transfer is for, so that the database refuses to make it twice.
    key = models.CharField(max_length=128, unique=True)
    at = models.DateTimeField(default=clock.now)
    kind = models.CharField(max_length=16, choices=Kind)
    amount = models.BigIntegerField()
    payer = models.ForeignKey(Player, models.PROTECT, null=True, db_index=False, related_name="+")
    payee = models.ForeignKey(Player, models.PROTECT, null=True, db_index=False, related_name="+")
    game = models.UUIDField(null=True, db_index=True)
    tournament = models.UUIDField(null=True)
    payment = models.PositiveSmallIntegerField(null=True)
    reason = models.CharField(max_length=200, blank=True)
    # Each side's chips after the transfer.
    payer_balance = models.PositiveBigIntegerField(null=True)
    payer_held = models.PositiveBigIntegerField(null=True)
    payee_balance = models.PositiveBigIntegerField(null=True)
    payee_held = models.PositiveBigIntegerField(null=True)

    class Meta:
        app_label = "accounts"
        constraints = [
            models.CheckConstraint(name="amount_positive", condition=Q(amount__gt=0)),
            models.CheckConstraint(
                name="has_a_player", condition=Q(payer__isnull=False) | Q(payee__isnull=False)
            ),
        ]
        indexes = [
            models.Index(name="paid", fields=["payer", "id"]),
            models.Index(name="received", fields=["payee", "id"]),
            models.Index(
                name="transfer_tournament",
                fields=["tournament"],
                condition=Q(tournament__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"transfer {self.pk}"
