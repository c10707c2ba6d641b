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
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import keyed, trips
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
    *,
    player: Player,
    key: str,
    request: object,
    about: UUID | None,
    work: Callable[[], T],
    reads_first: bool = False,
) -> T | Repeat:
    """`about` is the likely id of the answer's resource: guessing right saves a statement.

    If the work `reads_first`, the key goes to the database in that same trip.
    """
    # Keyed, because a body may hold a password.
    text = json.dumps(request, sort_keys=True)
    fingerprint = salted_hmac("idempotency", text, algorithm="sha256").hexdigest()
    row = {"player_id": player.id, "key": key, "fingerprint": fingerprint, "made": about}
    try:
        with writing():
            # A twin that is still at work makes this wait for its commit or rollback.
            keyed.add(keyed.new(IdempotencyKey, row | {"created_at": clock.now()}))
            if not reads_first:
                trips.send_held()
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
