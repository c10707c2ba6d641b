"""`Idempotency-Key`: a request's work and its key commit together, or neither does."""

import json
import re
from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256
from typing import NamedTuple, TypeVar
from uuid import UUID

from django.db import IntegrityError
from django.utils.crypto import salted_hmac

from accounts.models import IdempotencyKey, Player
from tienlen_service import sql
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, invalid

KEEP_FOR = timedelta(days=30)
_NOTHING = UUID(int=0)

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
    return IdempotencyKey.objects.filter(id=_id_of(player, key)).exists()


def once(
    *, player: Player, key: str, request: object, about: UUID | None, work: Callable[[], T]
) -> T | Repeat:
    """`about` is the id in the request's route, which is usually that of the answer's resource."""
    id, fingerprint = _id_of(player, key), _fingerprint(player, key, request)
    try:
        with writing():
            # A twin that is still at work makes this wait for its commit or rollback.
            sql.add_key(IdempotencyKey(id=id, fingerprint=fingerprint, day=clock.now().toordinal()))
            answer = work()
            made = getattr(answer, "id", None)
            if made != about:
                IdempotencyKey.objects.filter(id=id).update(made=made or _NOTHING)
            return answer
    except IntegrityError:
        if not (first := IdempotencyKey.objects.filter(id=id).first()):
            raise
    if first.fingerprint != fingerprint:
        raise Problem(
            "idempotency_key_reused",
            say("This Idempotency-Key was used with another route or body."),
        )
    return Repeat(None if first.made == _NOTHING else first.made or about)


def _id_of(player: Player, key: str) -> int:
    """Without the secret key, so that a repeat is not done again after that has changed."""
    return _hash(f"{player.id}:{key}")


def _fingerprint(player: Player, key: str, request: object) -> int:
    """It covers the player and key too, so a clash of ids is refused and never replayed."""
    # Keyed, because a body may hold a password.
    signed = salted_hmac("idempotency", json.dumps(request, sort_keys=True), algorithm="sha256")
    return _hash(f"{player.id}:{key}:{signed.hexdigest()}")


def _hash(text: str) -> int:
    """63 bits: among a hundred million stored keys, one new key in 10^11 clashes."""
    return int.from_bytes(sha256(text.encode()).digest()[:8]) >> 1
