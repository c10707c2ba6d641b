"""Attempts each delivery in its turn, and retries it with backoff."""

import random
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.db.models import QuerySet
from django.dispatch import receiver

from accounts.notices.delivery import couriers
from accounts.notices.delivery.carrier import Carrier, Outcome
from accounts.notices.delivery.mail import Mail
from accounts.notices.delivery.push import Push
from accounts.notices.delivery.slots import MAILS, POSTS, Line, Slots
from accounts.notices.delivery.webhook import Webhooks
from accounts.notices.kinds import Channel
from accounts.notices.models import Delivery, Notice
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import tasks
from tienlen_service.plumbing.db.sweeping import lease, sweeping
from tienlen_service.plumbing.db.transactions import writing

Status = Delivery.Status

# The waits between attempts, which add up to about three days.
BACKOFF = [timedelta(seconds=s) for s in (5, 30, 300, 1800, 7200, 18000, 36000, 86400, 86400)]
# Each is up to this part longer, so that what failed together does not come back together.
JITTER = 0.2
KEEP_FOR = timedelta(days=7)
CLAIM = timedelta(seconds=60)

_CARRIERS: dict[str, Carrier] = {
    Channel.WEBHOOK: Webhooks(),
    Channel.PUSH: Push(),
    Channel.MAIL: Mail(),
}


@receiver(sweeping)
def publish_overdue(**_: object) -> None:
    for (id,) in lease(tasks.ROUTE_NOTICE, Notice.objects.all()):
        tasks.publish(tasks.ROUTE_NOTICE, str(id))
    # Mail has a batch of its own. Only the front of a line is published: the rest follow it.
    published = Counter[UUID]()
    mail = {"channel": Channel.MAIL}
    for rows in (Delivery.objects.filter(**mail), Delivery.objects.exclude(**mail)):
        for id, line in lease(tasks.DELIVER, rows, "line"):
            published[line] += 1
            if published[line] <= POSTS.each_line:
                tasks.publish(tasks.DELIVER, str(id))


def deliver(*, delivery_id: UUID) -> None:
    """Begins one attempt, outside any transaction, if its line has a slot."""
    due = Delivery.objects.filter(id=delivery_id, next_attempt_at__lte=clock.now())
    first = due.select_related("notice").first()
    if first is None:
        return
    line = Line(first.line, first.notice.player_id, first.channel)
    if not _slots_of(line).take(line):
        _postpone_line(line)
        return
    sending = None
    try:
        deliveries = _claim(first, line)
        sending = _CARRIERS[line.channel].prepare(deliveries) if deliveries else None
        if deliveries and sending is None:
            _rows(deliveries).update(status=Status.DROPPED, next_attempt_at=None, due_at=None)
    finally:
        if sending is None:
            _release_slot(line)
    if sending:
        couriers.start(
            sending, partial(_finish, line, deliveries), partial(_extend_claim, deliveries)
        )


def _claim(first: Delivery, line: Line) -> list[Delivery]:
    """A claim makes a repeated task do nothing, and lapses if this worker dies."""
    rows = _CARRIERS[line.channel].take(first, _due_in(line))
    rows = rows.select_related("notice__player", "webhook", "subscription")
    with writing():
        claimed = list(
            rows.select_for_update(of=["self"], no_key=True).order_by("created_at", "id")
        )
        _extend_claim(claimed)
    return claimed


def _extend_claim(deliveries: Sequence[Delivery]) -> None:
    """Keeps other workers from them. A slow mail server needs it more than once."""
    until = clock.now() + CLAIM
    with writing():
        _rows(deliveries).update(next_attempt_at=until, due_at=until)


def _finish(line: Line, deliveries: Sequence[Delivery], outcome: Outcome) -> None:
    try:
        _record(deliveries, outcome)
        if outcome.retry_after:
            until = clock.now() + outcome.retry_after
            with writing():
                _due_in(line).update(next_attempt_at=until, due_at=until)
        _CARRIERS[line.channel].follow_up(deliveries[0], outcome)
    finally:
        _release_slot(line)


def _record(deliveries: Sequence[Delivery], outcome: Outcome) -> None:
    """Deliveries that went in one mail all get the oldest one's status and retry time."""
    oldest, retry_at = deliveries[0], None
    if not outcome.error:
        oldest.status = Status.DELIVERED
    elif outcome.final or oldest.attempts >= len(BACKOFF):
        oldest.status = Status.FAILED
    else:
        backoff = BACKOFF[oldest.attempts] * random.uniform(1, 1 + JITTER)
        retry_at = clock.now() + max(backoff, outcome.retry_after)
    with writing():
        _rows(deliveries).update(
            status=oldest.status,
            attempts=oldest.attempts + 1,
            response_status=outcome.status,
            error=outcome.error,
            next_attempt_at=retry_at,
            due_at=retry_at,
        )


def _postpone_line(line: Line) -> None:
    """Each attempt that ends publishes the next, so the sweep is needed only if we crash."""
    now = clock.now()
    with writing():
        _due_in(line).filter(due_at__lt=now + CLAIM / 2).update(due_at=now + CLAIM)


def _release_slot(line: Line) -> None:
    slots = _slots_of(line)
    for each in slots.give_back(line):
        front = _due_in(each).order_by("next_attempt_at").values_list("id", flat=True)
        for id in front[: slots.room_in(each)]:
            tasks.publish(tasks.DELIVER, str(id))


def _slots_of(line: Line) -> Slots:
    return MAILS if line.channel == Channel.MAIL else POSTS


def _due_in(line: Line) -> QuerySet[Delivery]:
    return Delivery.objects.filter(line=line.id, next_attempt_at__lte=clock.now())


def _rows(deliveries: Sequence[Delivery]) -> QuerySet[Delivery]:
    return Delivery.objects.filter(id__in=[delivery.id for delivery in deliveries])
