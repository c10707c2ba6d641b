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


class IdempotencyKey(models.Model):
    """There is one for nearly every move, so it holds hashes: see `services.idempotency`."""

    # Always given. As an auto field it is SQLite's own row id, which needs no index.
    id = models.BigAutoField(primary_key=True)
    fingerprint = models.BigIntegerField()
    # A date's ordinal, as SQLite would store a date as text.
    day = models.IntegerField(db_index=True)
    # The answer's resource: null for the one that the route names, and the nil UUID for none.
    made = models.UUIDField(null=True)

    class Meta:
        db_table = "accounts_idempotency_key"
