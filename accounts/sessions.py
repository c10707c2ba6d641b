"""The page's sessions. However one ends, the streams that it opened end with it."""

from typing import Any
from uuid import UUID

from django.contrib import auth
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import Player
from accounts.services.locks import locked_players, read_player, save_and_wake
from tienlen_service.plumbing.db import keyed

_SESSION = keyed.Columns(Session)
_READ_SESSION = f"SELECT {_SESSION.each()} FROM django_session WHERE session_key = %s"


class SessionStore(db.SessionStore):
    """Django salts a session with the name of this class, so it must keep the one it had."""

    def load(self) -> dict[str, Any]:
        for session in map(_SESSION.read, keyed.run(_READ_SESSION, self.session_key)):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()

    def delete(self, session_key: str | None = None) -> None:
        # From the row, as signing out or in empties this object first.
        holder = SessionStore(session_key or self.session_key).get(auth.SESSION_KEY)
        with locked_players([UUID(holder)] if holder else []) as players:
            super().delete(session_key)
            for player in players.values():
                save_and_wake(player)


def player_of(request: HttpRequest) -> Player | None:
    """As `request.user`, but quick for a good session. Django deals with any other."""
    holder = request.session.get(auth.SESSION_KEY)
    if holder and (player := read_player(UUID(holder))) and player.is_active:
        proof = request.session.get(auth.HASH_SESSION_KEY, "")
        if constant_time_compare(proof, player.get_session_auth_hash()):
            return player
    return request.user if isinstance(request.user, Player) else None
