"""Celery tasks. Each only calls a service, and is safe to lose, delay or repeat."""

from typing import Any
from uuid import UUID

from celery import signals

from accounts.notices.delivery import attempts, couriers, routing
from tienlen_service.plumbing.db import tasks
from tienlen_service.plumbing.db.tasks import app


@app.task(name=tasks.ROUTE_NOTICE)
def route_notice(notice_id: str) -> None:
    routing.route(notice_id=UUID(notice_id))


@app.task(name=tasks.DELIVER)
def deliver(delivery_id: str) -> None:
    """Returns once the attempt has begun."""
    attempts.deliver(delivery_id=UUID(delivery_id))


@signals.worker_shutdown.connect
@signals.worker_process_shutdown.connect
def _let_attempts_end(**_: Any) -> None:
    couriers.stop()
