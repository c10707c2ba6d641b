"""Writing to the outbox, in the transaction of whatever the notice tells of."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any
from uuid import UUID

from accounts.models import Notice, Player
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import tasks
from tienlen_service.plumbing.http.throttles import Rate

MAILS_TO_ADDRESS = Rate("mails to this address", 5, 3600)
INVITATION_MAILS = Rate("mails about invitations", 20, 3600)

GRACE = timedelta(seconds=5)
"""How long a task published at once has, before the sweep takes it for lost."""


def notify(players: Iterable[Player], type: Notice.Type, *, game: UUID, by_email: bool) -> None:
    """Writes nothing for a player who has nowhere to receive it."""
    for player in players:
        mailed = by_email and player.wants_mail
        # Any stranger can cause these two, again and again.
        if mailed and type in (Notice.Type.INVITED, Notice.Type.GAME_CANCELLED):
            mailed = INVITATION_MAILS.allows(player.id)
        if mailed or player.has_webhooks:
            _write(player=player, type=type, game=game, by_email=mailed)


def mail_link(player: Player, type: Notice.Type) -> None:
    """Silently dropped beyond a few an hour, so that nobody can flood a stranger's mailbox."""
    if MAILS_TO_ADDRESS.allows(player.email.lower()):
        _write(player=player, type=type, by_email=True)


def _write(**fields: Any) -> None:
    notice = Notice.objects.create(due_at=clock.now() + GRACE, **fields)
    tasks.publish(tasks.ROUTE_NOTICE, str(notice.id))
