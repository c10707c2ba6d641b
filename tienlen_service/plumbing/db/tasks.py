"""Publishing Celery tasks. A task may be lost: the sweep finds its work and publishes it again."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import Celery
from django.db import transaction
from kombu import Producer

from tienlen_service.plumbing.breaker import TIMEOUT, Breaker

# Each queue has its own worker, so a thinking bot or a slow webhook never delays a timeout.
BOT_TURN = "bots.take_turn"
ATTEND_CLOCKS = "clocks.attend"
ROUTE_NOTICE = "deliveries.route"
DELIVER = "deliveries.deliver"

# Without Celery's Django fixup, which would reconnect to the database for every task.
app = Celery("tienlen", fixups=[])
app.config_from_object("django.conf:settings", namespace="CELERY")

_broker = Breaker("The broker")
_local = threading.local()


def publish(task: str, *args: object, delay: float = 0) -> None:
    """Once the transaction has committed. Never raises, and never waits long for the broker."""
    transaction.on_commit(lambda: _broker.attempt(lambda: _send(task, args, delay), None))


def has_room(task: str, most: int) -> bool:
    """Whether the broker answers, and fewer than `most` messages wait in this task's queue."""
    return _broker.attempt(lambda: _waiting(task) < most, False)


def _send(task: str, args: tuple[object, ...], delay: float) -> None:
    with _producer() as producer:
        queue, countdown = _queue_of(task), delay or None
        app.send_task(task, args, countdown=countdown, queue=queue, producer=producer, retry=False)


def _waiting(task: str) -> int:
    with _producer() as producer:
        channel: Any = producer.channel
        return int(channel.queue_declare(_queue_of(task)).message_count)


def _queue_of(task: str) -> str:
    return task.partition(".")[0]


@contextmanager
def _producer() -> Iterator[Producer]:
    """A connection per thread with short timeouts, which a worker's blocking reads cannot share."""
    producer: Producer | None = getattr(_local, "producer", None)
    if producer is None:
        options = {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT, "max_retries": 0}
        producer = Producer(app.connection_for_write(transport_options=options), auto_declare=False)
    # Put back only on success, so that a failed connection is replaced.
    _local.producer = None
    yield producer
    _local.producer = producer
