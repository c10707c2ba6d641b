"""Whether a key is this database's own. It runs before migrating, so tables may be missing."""

import hmac

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.models import Model

from games.log.models import Fingerprints, Key
from games.log.services import keys
from tienlen_service import data_folder
from tienlen_service.plumbing.db.transactions import lock_name, writing

_SESSIONS_TRIED = 100


def is_secret_key(secret: str) -> bool | None:
    """None if the database shows no sign of any."""
    if known := _newest(Fingerprints, "secret_key"):
        return known == _fingerprint(secret)
    # An earlier release kept no fingerprint, so go by what the key has signed.
    if _fits_log(secret):
        return True
    if _newest(Key, "public") and not settings.TIENLEN_SIGNING_KEY:
        return False
    return _fits_sessions(secret)


def is_signing_key(secret: str) -> bool | None:
    """None if the database shows no sign of any."""
    if known := _newest(Fingerprints, "signing_key"):
        return known == _fingerprint(secret)
    return _fits_log(secret)


def has_keys() -> bool:
    return is_secret_key("") is not None or is_signing_key("") is not None


def secret_key() -> str:
    """`settings.SECRET_KEY`, or "" if it is not set, for which Django would raise."""
    try:
        return settings.SECRET_KEY
    except ImproperlyConfigured:
        return ""


def missing_keys() -> list[str]:
    """A sentence for each key of the database that this process does not have."""
    secret, separate = secret_key(), settings.TIENLEN_SIGNING_KEY
    file = data_folder.location() / "secret-key"
    found = []
    if is_secret_key(secret) is False:
        if not secret:
            found.append(f"SECRET_KEY is not set, and there is no {file}.")
        elif secret == data_folder.stored_key():
            found.append(f"SECRET_KEY is not set, and the key in {file} is not this database's.")
        elif is_secret_key(data_folder.stored_key()):
            found.append(f"SECRET_KEY is not this database's, which is the one in {file}.")
        else:
            found.append("SECRET_KEY is not this database's.")
    if is_signing_key(separate or secret) is False:
        if separate:
            found.append("TIENLEN_SIGNING_KEY is not this database's.")
        elif _newest(Fingerprints, "signing_key") != _newest(Fingerprints, "secret_key"):
            found.append("TIENLEN_SIGNING_KEY is not set, and this database has one.")
        elif not _newest(Fingerprints, "signing_key"):
            found.append("If its log was signed with a TIENLEN_SIGNING_KEY, that is not set.")
    return found


def check() -> None:
    if found := missing_keys():
        raise ImproperlyConfigured(
            f"{' '.join(found)} Give this command the keys that the service runs with. To change "
            "keys, or if they are lost, see `tienlen rotate-keys --help`."
        )


def adopt() -> None:
    """Makes this process's keys those of a database that has recorded none, if they fit it."""
    if secret_key() and not Fingerprints.objects.exists():
        with writing():
            lock_name("log")
            check()
            if not Fingerprints.objects.exists():
                record()


def record() -> None:
    Fingerprints.objects.create(
        secret_key=_fingerprint(settings.SECRET_KEY),
        signing_key=_fingerprint(keys.own_secret()),
    )


def _fingerprint(secret: str) -> str:
    key = secret.encode(errors="surrogateescape")
    return hmac.digest(key, b"tienlen fingerprint", "sha256").hex()


def _fits_log(secret: str) -> bool | None:
    if not (public := _newest(Key, "public")):
        return None
    return str(keys.signer_for(public.partition("+")[0], secret).key) == public


def _fits_sessions(secret: str) -> bool | None:
    if not _has_table(Session):
        return None
    latest = Session.objects.order_by("-expire_date").values_list("session_data", flat=True)
    if not (sessions := list(latest[:_SESSIONS_TRIED])):
        return None
    return bool(secret) and any(_has_signed(secret, session) for session in sessions)


def _has_signed(secret: str, session: str) -> bool:
    salt = "django.contrib.sessions.SessionStore"
    try:
        signing.Signer(key=secret, salt=salt, fallback_keys=[]).unsign(session)
    except signing.BadSignature:
        return False
    return True


def _newest(model: type[Key | Fingerprints], column: str) -> str | None:
    if not _has_table(model):
        return None
    return model.objects.order_by("id").values_list(column, flat=True).last()


def _has_table(model: type[Model]) -> bool:
    return model._meta.db_table in connection.introspection.table_names()
