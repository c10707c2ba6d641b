"""Authorization codes and device codes, from a player's consent to the token."""

import re
import unicodedata
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.oauth.models import App, Code
from accounts.services import tokens
from accounts.services.credentials import Credential
from accounts.services.locks import locked_player
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.messages import Message
from tienlen_service.plumbing.problems import Problem

Status = Code.Status

SCOPES = ("read", "play")
DEFAULT_MAX_HOLD = 100
TOKEN_LIFE = timedelta(days=365)
CODE_LIFE = timedelta(minutes=2)
DEVICE_CODE_LIFE = timedelta(minutes=15)
KEEP_FOR = timedelta(days=1)
"""After a code expires, so that a late reuse still revokes its token."""

# There are 20 ** 8 user codes.
WRONG_USER_CODES = Rate(Message("wrong codes from this address"), 10, 600)
# What a Telex keyboard makes of these letters.
_TELEX = str.maketrans({"Đ": "DD", "Ư": "W"})


class Consent(NamedTuple):
    by: Credential
    max_hold: int | None


def add_authorization_code(
    secret: str, consent: Consent, *, app: App, scope: str, redirect_uri: str, code_challenge: str
) -> None:
    with locked_player(consent.by.player.id) as player:
        consent.by.check(player)
        player.codes.create(
            digest=tokens.digest_of(secret),
            app=app,
            scope=scope,
            expires_at=clock.now() + CODE_LIFE,
            status=Status.ALLOWED,
            max_hold=consent.max_hold,
            redirect_uri=redirect_uri,
            code_challenge=code_challenge,
        )


def add_device_code(secret: str, *, app: App, scope: str, user_code: str) -> None:
    with writing():
        app.codes.create(
            digest=tokens.digest_of(secret),
            scope=scope,
            expires_at=clock.now() + DEVICE_CODE_LIFE,
            status=Status.PENDING,
            user_code=user_code,
        )


def find(secret: str, *, app: App, of_device: bool) -> Code | None:
    of_its_kind = app.codes.filter(user_code__isnull=not of_device)
    return of_its_kind.filter(digest=tokens.digest_of(secret)).first()


def find_pending(typed: str, *, address: str) -> Code:
    """The device code whose user code this is, however it was typed."""
    WRONG_USER_CODES.spend(address)
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed).upper().translate(_TELEX))
    code = _pending().filter(user_code=f"{letters[:4]}-{letters[4:]}").first()
    if code is None:
        raise _unknown_code()
    WRONG_USER_CODES.refund(address)
    return code


def answer_device(code: Code, consent: Consent | None) -> None:
    """None declines. Only the first answer counts."""
    unanswered = _pending().filter(pk=code.pk)
    with writing():
        if consent is None:
            answered = unanswered.update(status=Status.DECLINED)
        else:
            with locked_player(consent.by.player.id) as player:
                consent.by.check(player)
                answered = unanswered.update(
                    status=Status.ALLOWED, player=player, max_hold=consent.max_hold
                )
    if not answered:
        raise _unknown_code()


def exchange(code: Code) -> str | None:
    """The new token's secret. None if the code has been used, or its player shut out, meanwhile."""
    assert code.player_id is not None
    with locked_player(code.player_id) as player:
        unused = player.codes.filter(pk=code.pk, status=Status.ALLOWED)
        if not (player.is_active and unused.update(status=Status.USED)):
            return None
        token, secret = tokens.issue(
            by=Credential(player),
            name=code.app.name,
            scope=code.scope,
            max_hold=code.max_hold,
            app_id=code.app_id,
            expires_at=clock.now() + TOKEN_LIFE,
        )
        player.codes.filter(pk=code.pk).update(token=token)
    return secret


def revoke_token_of(code: Code) -> None:
    """For a code that came a second time, and so may have been stolen."""
    used = Code.objects.filter(pk=code.pk).select_related("token").first()
    if used and used.token:
        tokens.revoke(player_id=used.token.player_id, token_id=used.token.id)


def _pending() -> QuerySet[Code]:
    return Code.objects.filter(status=Status.PENDING, expires_at__gt=clock.now())


def _unknown_code() -> Problem:
    return Problem(
        "not_found", say("This code is wrong, used or too old. Check it, or get a new one.")
    )
