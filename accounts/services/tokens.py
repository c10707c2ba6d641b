"""Bearer tokens, which are shown once and stored hashed."""

import hashlib
import secrets
from uuid import UUID

from accounts.models import Player, Token
from accounts.services.credentials import Credential
from accounts.services.locks import locked_player, save_and_wake
from tienlen_service.plumbing.db.keyed import Columns, run
from tienlen_service.plumbing.problems import not_found

_TOKEN, _PLAYER = Columns(Token), Columns(Player)
_FIND = (
    f"SELECT {_TOKEN.each('token.{}')}, {_PLAYER.each('player.{}')} FROM accounts_token token "
    "JOIN accounts_player player ON player.id = token.player_id WHERE token.digest = %s"
)


def issue(*, by: Credential, name: str = "", scope: str = "account") -> tuple[Token, str]:
    secret = f"tl_{secrets.token_urlsafe(32)}"
    with locked_player(by.player.id) as player:
        by.check(player)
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
        player.note_channels()
        save_and_wake(player)


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
