"""Publishing Celery tasks. A task is a hint that may be lost: the sweep makes it good."""

import threading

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

broker = Breaker("The broker")
_local = threading.local()


def publish(task: str, *args: object, delay: float = 0) -> None:
    """Once the transaction has committed. Never raises, and never waits long for the broker."""
    transaction.on_commit(lambda: broker.attempt(lambda: _send(task, args, delay), None))


def _send(task: str, args: tuple[object, ...], delay: float) -> None:
    # The thread's own connection: the short timeouts would break a worker's blocking reads.
    producer: Producer | None = getattr(_local, "producer", None)
    if producer is None:
        options = {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT, "max_retries": 0}
        producer = Producer(app.connection_for_write(transport_options=options), auto_declare=False)
    _local.producer = None
    queue = task.partition(".")[0]
    app.send_task(task, args, countdown=delay or None, queue=queue, producer=producer, retry=False)
    _local.producer = producer
