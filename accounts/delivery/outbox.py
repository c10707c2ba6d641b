"""Routes each notice into deliveries, and retries each delivery with backoff."""

import logging
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.dispatch import receiver

from accounts.delivery import mail, webhook
from accounts.models import Delivery, Notice, Webhook
from accounts.models.kinds import Channel
from accounts.services import webhooks
from accounts.services.locks import locked_player
from accounts.services.notices import GRACE
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import tasks
from tienlen_service.plumbing.db.sweeping import lease, pruning, sweeping

logger = logging.getLogger(__name__)

Status = Delivery.Status

# The waits between attempts, which add up to about three days.
BACKOFF = [timedelta(seconds=s) for s in (5, 30, 300, 1800, 7200, 18000, 36000, 86400, 86400)]
KEEP_FOR = timedelta(days=7)
_ATTEMPT_LEASE = timedelta(seconds=60)


@receiver(sweeping)
def publish_overdue(**_: object) -> None:
    for task, model in ((tasks.ROUTE_NOTICE, Notice), (tasks.DELIVER, Delivery)):
        for (id,) in lease(task, model.objects.all()):
            tasks.publish(task, str(id))


@receiver(pruning)
def outlived(**_: object) -> list[QuerySet[Notice]]:
    """Deliveries go with their notices."""
    return [Notice.objects.filter(at__lt=clock.now() - KEEP_FOR)]


def route(*, notice_id: UUID) -> None:
    unrouted = Notice.objects.filter(id=notice_id, due_at__isnull=False)
    notice = unrouted.first()
    if notice is None:
        return
    # The lock keeps the player's webhooks and notices from being deleted meanwhile.
    with locked_player(notice.player_id):
        if not unrouted.update(due_at=None):
            return
        hooks = Webhook.objects.filter(player_id=notice.player_id, active=True)
        destinations: list[Webhook | None] = [hook for hook in hooks if notice.type in hook.types]
        if notice.by_email and notice.kind.allowance(notice):
            destinations.append(None)
        now = clock.now()
        for hook in destinations:
            delivery = notice.deliveries.create(
                channel=Channel.WEBHOOK if hook else Channel.MAIL,
                line=hook.id if hook else notice.player_id,
                webhook=hook,
                next_attempt_at=now,
                due_at=now + GRACE,
            )
            tasks.publish(tasks.DELIVER, str(delivery.id))


def deliver(*, delivery_id: UUID) -> None:
    """One attempt, outside any transaction."""
    now = clock.now()
    row = Delivery.objects.filter(id=delivery_id)
    # The claim makes a repeated task do nothing, and lapses if this worker dies.
    until = now + _ATTEMPT_LEASE
    if not row.filter(next_attempt_at__lte=now).update(next_attempt_at=until, due_at=until):
        return
    delivery = row.select_related("notice__player", "webhook").first()
    if delivery is None:
        return
    if delivery.channel == Channel.WEBHOOK:
        assert delivery.webhook
        _post(delivery, delivery.webhook)
    else:
        _mail(delivery)
    retry_at = None
    if delivery.status == Status.PENDING:
        retry_at = clock.now() + BACKOFF[delivery.attempts - 1]
    outcome = {name: getattr(delivery, name) for name in ("status", "attempts", "response_status")}
    row.update(**outcome, error=delivery.error, next_attempt_at=retry_at, due_at=retry_at)


def _post(delivery: Delivery, hook: Webhook) -> None:
    if not hook.active:
        delivery.status = Status.DROPPED
        return
    try:
        status = delivery.response_status = webhook.post(hook, delivery.notice)
    except webhook.NoAnswer as error:
        delivery.response_status = None
        _count_attempt(delivery, str(error))
    else:
        _count_attempt(delivery, "" if 200 <= status < 300 else f"The receiver answered {status}.")
    if delivery.status == Status.DELIVERED:
        Webhook.objects.filter(id=hook.id).update(last_success_at=clock.now())
    worked_meanwhile = hook.last_success_at and hook.last_success_at > delivery.created_at
    if delivery.response_status == 410 or (
        delivery.status == Status.FAILED and not worked_meanwhile
    ):
        delivery.status = Status.FAILED
        webhooks.switch_off(hook)


def _mail(delivery: Delivery) -> None:
    letter = mail.letter(delivery.notice)
    if letter is None:
        delivery.status = Status.DROPPED
        return
    try:
        letter.send()
    except (OSError, ValueError) as error:
        # Only the type, as the message may quote the address.
        logger.warning("Mail %s was not sent: %s", delivery.id, type(error).__name__)
        _count_attempt(delivery, type(error).__name__)
    else:
        _count_attempt(delivery, "")


def _count_attempt(delivery: Delivery, error: str) -> None:
    delivery.attempts += 1
    delivery.error = error
    if not error:
        delivery.status = Status.DELIVERED
    elif delivery.attempts > len(BACKOFF):
        delivery.status = Status.FAILED
