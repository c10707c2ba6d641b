"""Turns a notice into a delivery for each place that it goes to."""

from collections.abc import Iterator
from uuid import UUID

from accounts.models import Player
from accounts.notices.delivery.mail import QUIET
from accounts.notices.delivery.slots import POSTS, Line
from accounts.notices.kinds import Channel
from accounts.notices.models import Delivery, Notice
from accounts.notices.services.outbox import add_delivery
from accounts.services.locks import locked_player
from tienlen_service.plumbing.db import tasks


def route(*, notice_id: UUID) -> None:
    unrouted = Notice.objects.filter(id=notice_id, due_at__isnull=False)
    notice = unrouted.first()
    if notice is None:
        return
    # The lock keeps the player's webhooks, subscriptions and notices from being deleted meanwhile.
    with locked_player(notice.player_id) as player:
        if not unrouted.update(due_at=None):
            return
        deliveries = [*_to_programs(notice, player), *_to_the_person(notice, player)]
    # A task for a busy receiver would only lengthen the queue that all accounts share. Its
    # delivery is committed by now, and is published when one of its running attempts ends.
    for delivery in deliveries:
        if POSTS.room_in(Line(delivery.line, player.id, delivery.channel)):
            tasks.publish(tasks.DELIVER, str(delivery.id))


def _to_programs(notice: Notice, player: Player) -> Iterator[Delivery]:
    for hook in player.webhooks.filter(active=True) if player.has_webhooks else []:
        if notice.type in hook.types:
            yield add_delivery(notice, Channel.WEBHOOK, hook.id)


def _to_the_person(notice: Notice, player: Player) -> Iterator[Delivery]:
    """A mail that waits to be gathered is not yielded: the sweep publishes it."""
    pushed = player.has_push and Channel.PUSH in notice.kind.channels
    if not ((pushed or notice.by_email) and notice.kind.allowance(notice)):
        return
    for subscription in player.subscriptions.all() if pushed else []:
        yield add_delivery(notice, Channel.PUSH, subscription.id)
    if notice.by_email and notice.kind.gathered:
        add_delivery(notice, Channel.MAIL, player.id, hold=QUIET)
    elif notice.by_email:
        yield add_delivery(notice, Channel.MAIL, player.id)
