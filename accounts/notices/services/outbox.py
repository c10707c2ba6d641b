"""Writes a notice to the outbox, in the same transaction as the event that it reports."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from accounts.models import Player
from accounts.notices.kinds import KINDS, Channel
from accounts.notices.models import Delivery, Notice
from accounts.notices.services import feed
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import tasks

GRACE = timedelta(seconds=5)
"""How long a task published at once has, before the sweep takes it for lost."""


def notify(
    players: Iterable[Player],
    type: str,
    *,
    about: UUID | str,
    by: UUID | None = None,
    by_email: bool = True,
    **details: int,
) -> None:
    """`type` names a declared kind, and `by` the player whose doing it is.

    A kind that is not in the feed runs no statement for a player with nowhere to receive it.
    """
    kind = KINDS[type]
    for player in players:
        if kind.in_feed:
            feed.add(player, type, player_id=by, **{kind.subject.value: about})
        mailed = by_email and kind.may_mail(player)
        posted = player.has_webhooks and Channel.WEBHOOK in kind.channels
        pushed = player.has_push and Channel.PUSH in kind.channels
        if mailed or posted or pushed:
            notice = Notice.objects.create(
                player=player,
                type=type,
                details=details,
                by_email=mailed,
                due_at=clock.now() + GRACE,
                **{kind.subject.value: about},
            )
            tasks.publish(tasks.ROUTE_NOTICE, str(notice.id))


def mail_link(player: Player, type: str) -> None:
    notify([player], type, about=player.email)


def add_delivery(
    notice: Notice, channel: Channel, line: UUID, *, hold: timedelta | None = None
) -> Delivery:
    """The player must be locked. The caller publishes it, or leaves that to the sweep."""
    send_at = clock.now() + (hold or timedelta())
    return notice.deliveries.create(
        channel=channel,
        line=line,
        webhook_id=line if channel == Channel.WEBHOOK else None,
        subscription_id=line if channel == Channel.PUSH else None,
        next_attempt_at=send_at,
        due_at=send_at if hold else send_at + GRACE,
    )
