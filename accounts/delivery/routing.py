"""Turns a notice into a delivery for each place that it goes to."""

from uuid import UUID

from accounts.delivery.mail import QUIET
from accounts.models import Notice, Player
from accounts.models.kinds import Channel
from accounts.services.locks import locked_player
from accounts.services.notices import add_delivery


def route(*, notice_id: UUID) -> None:
    unrouted = Notice.objects.filter(id=notice_id, due_at__isnull=False)
    notice = unrouted.first()
    if notice is None:
        return
    # The lock keeps the player's webhooks, subscriptions and notices from being deleted meanwhile.
    with locked_player(notice.player_id) as player:
        if unrouted.update(due_at=None):
            _to_programs(notice, player)
            _to_the_person(notice, player)


def _to_programs(notice: Notice, player: Player) -> None:
    for hook in player.webhooks.filter(active=True) if player.has_webhooks else []:
        if notice.type in hook.types:
            add_delivery(notice, Channel.WEBHOOK, hook.id)


def _to_the_person(notice: Notice, player: Player) -> None:
    pushed = player.has_push and Channel.PUSH in notice.kind.channels
    if not ((pushed or notice.by_email) and notice.kind.allowance(notice)):
        return
    for subscription in player.subscriptions.all() if pushed else []:
        add_delivery(notice, Channel.PUSH, subscription.id)
    if notice.by_email:
        add_delivery(notice, Channel.MAIL, player.id, hold=QUIET if notice.kind.gathered else None)
