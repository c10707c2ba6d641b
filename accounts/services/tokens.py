"""Bearer tokens, which are shown once and stored hashed."""

import hashlib
import secrets
from uuid import UUID

from accounts.models import Player, Token
from accounts.services.locks import locked_player, save_and_wake
from tienlen_service.plumbing.db.keyed import Columns, run
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, not_found

_TOKEN, _PLAYER = Columns(Token), Columns(Player)
_FIND = (
    f"SELECT {_TOKEN.each('token.{}')}, {_PLAYER.each('player.{}')} FROM accounts_token token "
    "JOIN accounts_player player ON player.id = token.player_id WHERE token.digest = %s"
)


def issue(*, player: Player, name: str = "", scope: str = "account") -> tuple[Token, str]:
    secret = f"tl_{secrets.token_urlsafe(32)}"
    with locked_player(player.id) as current:
        # A sign-in that raced a password change must not outlive the revoking of tokens.
        if current.password != player.password:
            raise Problem("unauthenticated", say("The password has changed."))
        token = Token.objects.create(player=player, digest=_digest(secret), name=name, scope=scope)
    return token, secret


def find(secret: str) -> Token | None:
    for row in run(_FIND, _digest(secret)):
        token = _TOKEN.read(row[: _TOKEN.count])
        Token.player.field.set_cached_value(token, _PLAYER.read(row[_TOKEN.count :]))
        return token
    return None


def revoke(*, player_id: UUID, token_id: UUID) -> None:
    with locked_player(player_id) as player:
        if not player.tokens.filter(id=token_id).delete()[0]:
            raise not_found()
        save_and_wake(player)


def revoke_all(player: Player, *, keep: Token | None = None) -> None:
    """The player must be locked."""
    player.tokens.exclude(id__in=[keep.id] if keep else []).delete()
    save_and_wake(player)


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
