"""Bearer tokens, which are shown once and stored hashed."""

import hashlib
import secrets
from uuid import UUID

from accounts.models import Token
from accounts.services.credentials import Credential
from accounts.services.locks import locked_player, save_and_wake
from tienlen_service import sql
from tienlen_service.plumbing.problems import not_found


def issue(*, by: Credential, name: str = "", scope: str = "account") -> tuple[Token, str]:
    secret = f"tl_{secrets.token_urlsafe(32)}"
    with locked_player(by.player.id) as player:
        by.check(player)
        token = Token.objects.create(player=player, digest=_digest(secret), name=name, scope=scope)
    return token, secret


def find(secret: str) -> Token | None:
    return sql.read_token(_digest(secret))


def revoke(*, player_id: UUID, token_id: UUID) -> None:
    with locked_player(player_id) as player:
        if not player.tokens.filter(id=token_id).delete()[0]:
            raise not_found()
        player.note_channels()
        save_and_wake(player)


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
