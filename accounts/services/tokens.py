"""Bearer tokens, which are shown once and stored hashed."""

import hashlib
import logging
import secrets
from datetime import datetime
from uuid import UUID

from django.db import DatabaseError

from accounts.models import Token
from accounts.services.credentials import Credential
from accounts.services.locks import locked_player, wake
from tienlen_service import sql
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import writes
from tienlen_service.plumbing.db.sweeping import BATCH
from tienlen_service.plumbing.db.transactions import writing

logger = logging.getLogger(__name__)


def issue(
    *,
    by: Credential,
    name: str = "",
    scope: str = "account",
    max_hold: int | None = None,
    app_id: UUID | None = None,
    expires_at: datetime | None = None,
) -> tuple[Token, str]:
    secret = f"tl_{secrets.token_urlsafe(32)}"
    with locked_player(by.player.id) as player:
        by.check(player)
        token = player.tokens.create(
            digest=digest_of(secret),
            name=name,
            scope=scope,
            max_hold=max_hold,
            app_id=app_id,
            expires_at=expires_at,
        )
    return token, secret


def find(secret: str) -> Token | None:
    token = sql.read_token(digest_of(secret))
    return None if token and token.expires_at and token.expires_at <= clock.now() else token


def note_use(token: Token) -> None:
    """Writes once a day."""
    today = clock.now().date()
    if token.last_used_on == today:
        return
    try:
        with writes.incidental(), writing():
            Token.objects.filter(id=token.id).exclude(last_used_on=today).update(last_used_on=today)
    except DatabaseError as error:
        # The call itself has succeeded, and the next one tries again.
        logger.warning("A token's use was not noted: %s: %s", type(error).__name__, error)


def revoke(*, player_id: UUID, token_id: UUID) -> bool:
    """Whether there was such a token. Its streams, webhooks and push subscriptions end with it."""
    with locked_player(player_id) as player:
        if not player.tokens.filter(id=token_id).delete()[0]:
            return False
        player.note_channels()
        wake(player)
    return True


def revoke_expired() -> int:
    """Deals with a batch, and gives its size."""
    expired = Token.objects.filter(expires_at__lte=clock.now()).values_list("player", "id")
    return sum(revoke(player_id=player, token_id=id) for player, id in expired[:BATCH])


def digest_of(secret: str) -> str:
    # Some 256 random bits cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
