import secrets
import uuid
from typing import Any

from django.db import models
from django.db.models import Q, QuerySet

from accounts.models import Player
from tienlen_service.plumbing import clock


def new_invite_code() -> str:
    return secrets.token_urlsafe(16)


class Club(models.Model):
    """Its row lock guards it and its members. Take it before any tournament, game or player.

    Its games, tournaments and sheets name it by a plain UUID, as they outlive it.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=80)
    description = models.TextField(blank=True)
    # As a request for a table gives them.
    terms = models.JSONField(default=dict)
    invite_code = models.CharField(max_length=32, unique=True, default=new_invite_code)
    created_at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return self.name


class Member(models.Model):
    """Made under the club's lock and the player's, so ids are in the order of joining."""

    class Role(models.TextChoices):
        OWNER = "owner"
        ADMIN = "admin"
        MEMBER = "member"

    club = models.ForeignKey(Club, models.CASCADE, db_index=False, related_name="members")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    role = models.CharField(max_length=8, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="member_once", fields=["club", "player"]),
            models.UniqueConstraint(name="one_owner", fields=["club"], condition=Q(role="owner")),
        ]

    def __str__(self) -> str:
        return f"{self.role} {self.player_id}"

    @property
    def manages(self) -> bool:
        return self.role != self.Role.MEMBER

    def outranks(self, other: "Member") -> bool:
        return self.Role.values.index(self.role) < self.Role.values.index(other.role)


class Score(models.Model):
    """One person's result in a club's game, or in a hand on its sheet. Standings add these up."""

    # With no constraint, as checking one would lock the club after the game.
    club = models.ForeignKey(
        Club, models.CASCADE, db_constraint=False, db_index=False, related_name="+"
    )
    at = models.DateTimeField()
    # The game's id with hand 0, or the sheet's id and the hand's number.
    source = models.UUIDField()
    hand = models.PositiveIntegerField(default=0)
    seat = models.PositiveSmallIntegerField()
    # A member, or else a name on a sheet, with the key that joins its spellings.
    player = models.ForeignKey(Player, models.PROTECT, null=True, db_index=False, related_name="+")
    name = models.TextField(blank=True)
    name_key = models.TextField(blank=True)
    won = models.BooleanField()
    stakes = models.IntegerField()
    chips = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="score_once", fields=["source", "hand", "seat"])
        ]
        indexes = [models.Index(name="scores_of_club", fields=["club", "at"])]


def clubs_of(player: Player | uuid.UUID) -> QuerySet[Member, Any]:
    """Their ids, for a filter such as `club__in`."""
    return Member.objects.filter(player=player).values("club")


def is_member(player: Player | None, club_id: uuid.UUID | None) -> bool:
    return bool(player and club_id and clubs_of(player).filter(club=club_id).exists())
