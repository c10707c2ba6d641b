"""The page's sessions. However one ends, the streams that it opened end with it."""

from uuid import UUID

from django.contrib import auth
from django.contrib.sessions.backends import db

from accounts.services.locks import locked_players, save_and_wake


class SessionStore(db.SessionStore):
    """Django salts a session with the name of this class, so it must keep the one it had."""

    def delete(self, session_key: str | None = None) -> None:
        # From the row, as signing out or in empties this object first.
        holder = SessionStore(session_key or self.session_key).get(auth.SESSION_KEY)
        with locked_players([UUID(holder)] if holder else []) as players:
            super().delete(session_key)
            for player in players.values():
                save_and_wake(player)
