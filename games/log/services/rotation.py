"""Taking up new keys, and carrying over what the old ones vouched for."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session

from accounts import sessions
from accounts.models import Player
from games.log.services import appending, fingerprints
from tienlen_service import data_folder
from tienlen_service.plumbing.db.keysets import batches
from tienlen_service.plumbing.db.transactions import writing


def rotate(*, old_secret_key: str | None, old_signing_key: str | None, store: bool) -> None:
    """Change to the keys in the settings. An old key is None if it is lost.

    With `store`, the new secret key goes into the data folder before the database takes it up.
    """
    with writing():
        appending.change_key(old_signing_key)
        if old_secret_key is None:
            sessions.end(Session.objects.all())
        elif old_secret_key != settings.SECRET_KEY:
            for batch in batches([Session.objects.all()], ["session_key"], 500):
                _sign_again(batch, old_secret_key)
        fingerprints.record()
        if store:
            data_folder.store_key(settings.SECRET_KEY)


def _sign_again(batch: list[Session], old_secret_key: str) -> None:
    store, valid = sessions.SessionStore(), []
    with _secret_key(old_secret_key):
        for session in batch:
            data = store.decode(session.session_data)
            if auth.SESSION_KEY not in data:
                continue
            player = Player.objects.filter(id=data[auth.SESSION_KEY]).first()
            # One that a change of password has ended must stay ended.
            if player and data.get(auth.HASH_SESSION_KEY) == player.get_session_auth_hash():
                valid.append((session, data, player))
    for session, data, player in valid:
        proof = {auth.HASH_SESSION_KEY: player.get_session_auth_hash()}
        session.session_data = store.encode(data | proof)
        session.save(update_fields=["session_data"])


@contextmanager
def _secret_key(secret: str) -> Iterator[None]:
    """Django signs sessions with the setting, and takes no other key as an argument."""
    own, settings.SECRET_KEY = settings.SECRET_KEY, secret
    try:
        yield
    finally:
        settings.SECRET_KEY = own
