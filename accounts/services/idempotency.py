"""`Idempotency-Key`: a request's work and its key commit together, or neither does."""

import json
import re
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple, TypeVar
from uuid import UUID

from django.db import IntegrityError
from django.utils.crypto import salted_hmac

from accounts.models import IdempotencyKey, Player
from tienlen_service import sql
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, invalid

KEEP_FOR = timedelta(days=30)

T = TypeVar("T")


class Repeat(NamedTuple):
    """The work was done before. `made` is the id of the resource that it answered with."""

    made: UUID | None


def read_key(header: str) -> str:
    key = header.strip()
    if len(key) >= 2 and key[0] == key[-1] == '"':
        key = key[1:-1]
    if not re.fullmatch(r"[ -~]{1,255}", key):
        raise invalid("Idempotency-Key", say("Give 1 to 255 printable ASCII characters."))
    return key


def is_used(player: Player, key: str) -> bool:
    return IdempotencyKey.objects.filter(player=player, key=key).exists()


def once(
    *, player: Player, key: str, request: object, about: UUID | None, work: Callable[[], T]
) -> T | Repeat:
    """`about` is the likely id of the answer's resource: guessing right saves a statement."""
    # Keyed, because a body may hold a password.
    text = json.dumps(request, sort_keys=True)
    fingerprint = salted_hmac("idempotency", text, algorithm="sha256").hexdigest()
    try:
        with writing():
            # A twin that is still at work makes this wait for its commit or rollback.
            sql.add_key(IdempotencyKey(player=player, key=key, fingerprint=fingerprint, made=about))
            answer = work()
            made = getattr(answer, "id", None)
            if made != about:
                IdempotencyKey.objects.filter(player=player, key=key).update(made=made)
            return answer
    except IntegrityError:
        if not (first := IdempotencyKey.objects.filter(player=player, key=key).first()):
            raise
    if first.fingerprint != fingerprint:
        raise Problem(
            "idempotency_key_reused",
            say("This Idempotency-Key was used with another route or body."),
        )
    return Repeat(first.made)
