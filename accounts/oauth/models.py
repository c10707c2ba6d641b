import uuid

from django.db import models

from accounts.models import Player, Token
from tienlen_service.plumbing import clock

TERMINAL_CLIENT_ID = "tienlen-play"
"""The one app that every server has, with no registration."""
TERMINAL_ID = uuid.uuid5(uuid.NAMESPACE_URL, TERMINAL_CLIENT_ID)


class App(models.Model):
    """A public client: it has no secret."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    # Null for the terminal's.
    owner = models.ForeignKey(Player, models.CASCADE, null=True, related_name="apps")
    name = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=clock.now)
    # The row stays until its tokens have been revoked, each under its own player's lock.
    deleted = models.BooleanField(default=False)

    @property
    def client_id(self) -> str:
        return TERMINAL_CLIENT_ID if self.id == TERMINAL_ID else str(self.id)

    @property
    def redirect_uris(self) -> list[str]:
        return [redirect.uri for redirect in self.redirects.all()]


class Redirect(models.Model):
    app = models.ForeignKey(App, models.CASCADE, related_name="redirects")
    uri = models.TextField()
    # Blank for a private-use scheme.
    origin = models.CharField(max_length=300, blank=True, db_index=True)

    class Meta:
        ordering = ["id"]


class Code(models.Model):
    """What an app exchanges, once, for a token. Change one only under its player's lock."""

    class Status(models.TextChoices):
        PENDING = "pending"
        ALLOWED = "allowed"
        DECLINED = "declined"
        USED = "used"

    digest = models.CharField(max_length=64, unique=True)
    app = models.ForeignKey(App, models.CASCADE, related_name="codes")
    scope = models.CharField(max_length=16)
    expires_at = models.DateTimeField(db_index=True)
    status = models.CharField(max_length=16, choices=Status)
    # Null until a player allows it.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="codes")
    max_hold = models.PositiveIntegerField(null=True)
    token = models.ForeignKey(Token, models.SET_NULL, null=True, related_name="+")

    # An authorization code has these two,
    redirect_uri = models.TextField(blank=True)
    code_challenge = models.TextField(blank=True)
    # and a device code this, which the player types.
    user_code = models.CharField(max_length=9, null=True, unique=True)  # noqa: DJ001

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= clock.now()
