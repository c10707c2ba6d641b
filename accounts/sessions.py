"""The page's sessions. However one ends, the streams that it opened end with it."""

import logging
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import DatabaseError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import Player
from accounts.notices.models import Subscription
from accounts.services.locks import locked_players, wake
from tienlen_service import sql
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.sweeping import BATCH
from tienlen_service.plumbing.db.transactions import writing

logger = logging.getLogger(__name__)

LIFE = timedelta(seconds=settings.SESSION_COOKIE_AGE)
EXTEND_EVERY = timedelta(days=1)
# Well under a life, so that the guest's next call still renews the cookie.
_LOOK_AGAIN = timedelta(days=30)

_MAX_HOLDERS = 10_000
_holders: dict[str | None, UUID] = {}
"""Whose each session was when last seen. It only says which player to read along with it."""


class SessionStore(db.SessionStore):
    """Django salts a session with the name of this class, so it must keep the one it had."""

    expires_at: datetime | None = None
    """As it was loaded."""
    likely_holder: Player | None = None

    def load(self) -> dict[str, Any]:
        key = self.session_key
        session, self.likely_holder = sql.read_session(key, _holders.get(key))
        if session:
            data = self.decode(session.session_data)
            if session.expire_date > timezone.now() or _never_expires(data):
                self.expires_at = session.expire_date
                return data
        return super().load()

    def delete(self, session_key: str | None = None) -> None:
        # From the row, as signing out or in empties this object first.
        holder = SessionStore(session_key or self.session_key).get(auth.SESSION_KEY)
        with locked_players([UUID(holder)] if holder else []) as players:
            # `cycle_key` has made a new row for the same browser, and now deletes the old one.
            if session_key and self.session_key not in (None, session_key):
                Subscription.objects.filter(session=session_key).update(session=self.session_key)
            super().delete(session_key)
            for player in players.values():
                player.note_channels()
                wake(player)

    @classmethod
    def clear_expired(cls) -> None:
        while prune():
            pass


def _never_expires(data: dict[str, Any]) -> bool:
    """A guest has no other way back to their chips and games."""
    holder = data.get(auth.SESSION_KEY)
    player = Player.objects.filter(id=holder).first() if holder else None
    return bool(player and player.username and player.guest and player.has_played)


def prune() -> int:
    """Deals with a batch of the sessions that are past their date, and gives its size."""
    overdue = Session.objects.filter(expire_date__lt=clock.now())
    batch = {session.pk: _never_expires(session.get_decoded()) for session in overdue[:BATCH]}
    if batch:
        with writing():
            kept = [key for key, keep in batch.items() if keep]
            overdue.filter(pk__in=kept).update(expire_date=clock.now() + _LOOK_AGAIN)
            end(overdue.filter(pk__in=batch))
    return len(batch)


def end(sessions: QuerySet[Session]) -> None:
    """Their push subscriptions go with them, and may have been a player's last."""
    pushed_to = Subscription.objects.filter(session__in=sessions).values_list("player", flat=True)
    with locked_players(pushed_to) as players:
        sessions.delete()
        for player in players.values():
            player.note_channels()


def extend(request: HttpRequest, response: HttpResponseBase) -> None:
    """Gives a session that is in use, and its cookie, a whole life again."""
    session, until = request.session, timezone.now() + LIFE
    assert isinstance(session, SessionStore)
    # Django's middleware does the same for one that this call has changed.
    if session.modified or not session.expires_at or until - session.expires_at < EXTEND_EVERY:
        return
    try:
        with writing():
            extended = Session.objects.filter(pk=session.session_key).update(expire_date=until)
    except DatabaseError as error:
        # The call itself has succeeded, and the next one tries again.
        logger.warning("A session was not extended: %s: %s", type(error).__name__, error)
        return
    if extended:
        response.set_cookie(
            settings.SESSION_COOKIE_NAME,
            session.session_key or "",
            max_age=LIFE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def player_of(request: HttpRequest) -> Player | None:
    """As `auth.get_user`, but quick for a good session seen before. Django deals with any other."""
    session = request.session
    assert isinstance(session, SessionStore)
    if not (holder := session.get(auth.SESSION_KEY)):
        return None
    if (player := session.likely_holder) and player.id == UUID(holder) and player.is_active:
        proof = session.get(auth.HASH_SESSION_KEY, "")
        if constant_time_compare(proof, player.get_session_auth_hash()):
            return player
    if not isinstance(user := auth.get_user(request), Player):
        return None
    if len(_holders) >= _MAX_HOLDERS:
        _holders.clear()
    _holders[session.session_key] = user.id
    return user
