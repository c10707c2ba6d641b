import uuid

from django.db import models

from accounts.models import Player
from tienlen_service.plumbing import clock


class Sheet(models.Model):
    """Its row lock guards it, its seats and its hands. Followers watch `version`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    keeper = models.ForeignKey(Player, models.PROTECT, db_index=False, related_name="+")
    # A plain UUID, as the sheet outlives its club.
    club = models.UUIDField(null=True)
    # Empty for a club's sheet, which no link opens.
    invite_code = models.CharField(max_length=32, blank=True)
    ruleset = models.CharField(max_length=32)
    # Every option's value, so that editing a rule set never changes a sheet.
    rules = models.JSONField()
    stake = models.PositiveIntegerField()
    version = models.BigIntegerField(default=0)
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        indexes = [
            models.Index(name="sheets_kept_by", fields=["keeper", "created_at", "id"]),
            models.Index(name="sheets_of_club", fields=["club", "created_at", "id"]),
        ]

    def __str__(self) -> str:
        return f"sheet {self.id}"


class Seat(models.Model):
    """A member of the sheet's club, or else a name."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, db_index=False, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    name = models.TextField(blank=True)
    disowned = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="sheet_seat_once", fields=["sheet", "number"])]

    def __str__(self) -> str:
        """A deleted account has no name left, and goes by its id."""
        return (self.player.username or str(self.player.id)) if self.player else self.name


class Hand(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    sheet = models.ForeignKey(Sheet, models.CASCADE, db_index=False, related_name="hands")
    number = models.PositiveIntegerField()
    at = models.DateTimeField(default=clock.now)
    struck_at = models.DateTimeField(null=True)
    # A `Description`.
    described = models.JSONField()
    # As they were priced and as the API gives them, so that no later release changes a sheet.
    debts = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="hand_once", fields=["sheet", "number"])]

    def __str__(self) -> str:
        return f"hand {self.number}"

    def stakes_won(self, seat: int) -> int:
        """Negative for a loss."""
        return sum(d["stakes"] * ((d["to"] == seat) - (d["from"] == seat)) for d in self.debts)
