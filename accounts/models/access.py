import uuid
from typing import Literal, get_args

from django.db import models

from accounts.models.players import Player
from tienlen_service.plumbing import clock

Scope = Literal["read", "play", "account"]
"""Each allows all that those before it do."""
SCOPES = get_args(Scope)


class Token(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=64, blank=True)
    scope = models.CharField(max_length=16, choices=[(scope, scope) for scope in SCOPES])
    created_at = models.DateTimeField(default=clock.now)
    app = models.ForeignKey("oauth.App", models.CASCADE, null=True, related_name="+")
    expires_at = models.DateTimeField(null=True, db_index=True)
    last_used_on = models.DateField(null=True)
    max_hold = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return str(self.id)


class TokenHold(models.Model):
    """Chips that count against a token's `max_hold`. A game's row stays until the game ends."""

    token = models.ForeignKey(Token, models.CASCADE, related_name="holds")
    game = models.UUIDField(null=True)
    amount = models.PositiveBigIntegerField()
    at = models.DateTimeField(default=clock.now, db_index=True)

    def __str__(self) -> str:
        return f"hold {self.pk}"


class IdempotencyKey(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64)
    made = models.UUIDField(null=True)
    created_at = models.DateTimeField(default=clock.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="key_once", fields=["player", "key"])]

    def __str__(self) -> str:
        return self.key
