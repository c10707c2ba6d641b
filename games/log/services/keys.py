"""The key that this process signs with, and those that the log has had."""

import hmac
from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings

from games.log.models import Key
from games.proof import endorsements, notes
from games.proof.notes import Signer


def own_signer(newest: Key | None) -> Signer:
    """A key's name is the log's origin, which stays as it was chosen for the first key."""
    secret = own_secret()
    return signer_for(origin_of(newest) if newest else _first_origin(secret), secret)


def own_secret() -> str:
    return str(settings.TIENLEN_SIGNING_KEY or settings.SECRET_KEY)


def origin_of(key: Key) -> str:
    return key.public.partition("+")[0]


def newest() -> Key | None:
    return Key.objects.order_by("id").last()


def listed() -> list[Key]:
    """Newest first. One that came back into use is listed once."""
    latest = {key.public: key for key in Key.objects.order_by("id")}
    return sorted(latest.values(), key=lambda key: -key.id)


def endorsements_of(key: notes.Key | str) -> list[str]:
    """Those that lead to this key from earlier ones, oldest first."""
    return endorsements_up_to(Key.objects.filter(public=str(key)).latest("id").id)


def endorsements_up_to(key_id: int) -> list[str]:
    endorsed = Key.objects.filter(id__lte=key_id).exclude(endorsement="").order_by("-id")
    return list(endorsed.values_list("endorsement", flat=True)[: endorsements.MOST])[::-1]


def _first_origin(secret: str) -> str:
    if host := urlsplit(settings.TIENLEN_PUBLIC_URL).netloc:
        return f"{host}/log"
    # With no address, the origin must still differ from every other log's.
    return f"tienlen/{signer_for('tienlen', secret).key.public.hex()[:16]}"


@lru_cache(maxsize=4)
def signer_for(origin: str, secret: str) -> Signer:
    seed = hmac.digest(secret.encode(errors="surrogateescape"), b"tienlen signing key", "sha256")
    return Signer(origin, seed)
