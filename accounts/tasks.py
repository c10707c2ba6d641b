"""Celery tasks. Each only calls a service, and is safe to lose, delay or repeat."""

from uuid import UUID

from accounts.delivery import outbox
from tienlen_service.plumbing.db import tasks
from tienlen_service.plumbing.db.tasks import app


@app.task(name=tasks.ROUTE_NOTICE)
def route_notice(notice_id: str) -> None:
    outbox.route(notice_id=UUID(notice_id))


@app.task(name=tasks.DELIVER)
def deliver(delivery_id: str) -> None:
    outbox.deliver(delivery_id=UUID(delivery_id))
