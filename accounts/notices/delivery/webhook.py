"""Notices to programs, as the Standard Webhooks specification says."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from http import HTTPStatus

import standardwebhooks

from accounts.notices.delivery import http
from accounts.notices.delivery.carrier import Carrier, Outcome, Sending
from accounts.notices.models import Delivery, Notice, Webhook
from accounts.notices.services import webhooks
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import writing


class Webhooks(Carrier):
    def prepare(self, deliveries: Sequence[Delivery]) -> Sending | None:
        hook, notice = deliveries[0].webhook, deliveries[0].notice
        return _post(hook, notice) if hook and (hook.active or _is_test(notice)) else None

    def follow_up(self, delivery: Delivery, outcome: Outcome) -> None:
        hook, is_test = delivery.webhook, _is_test(delivery.notice)
        assert hook is not None
        if delivery.status == Delivery.Status.DELIVERED:
            with writing():
                Webhook.objects.filter(id=hook.id).update(last_success_at=clock.now())
            if is_test and not hook.active:
                webhooks.switch_on(hook)
            return
        worked_meanwhile = hook.last_success_at and hook.last_success_at > delivery.created_at
        given_up = delivery.status == Delivery.Status.FAILED and not is_test
        if outcome.status == HTTPStatus.GONE or (given_up and not worked_meanwhile):
            webhooks.switch_off(hook)


async def _post(hook: Webhook, notice: Notice) -> Outcome:
    id, now, body = str(notice.id), datetime.now(UTC), json.dumps(notice.body)
    headers = {
        "content-type": "application/json",
        "user-agent": "tienlen-webhooks",
        "webhook-id": id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(hook.secret).sign(id, now, body),
    }
    outcome = await http.post(hook.url, headers, body.encode())
    return outcome._replace(final=outcome.status == HTTPStatus.GONE or _is_test(notice))


def _is_test(notice: Notice) -> bool:
    return notice.type == Notice.Type.WEBHOOK_TEST
