"""The Celery app with its tasks, for `tienlen worker` or `celery -A tienlen_service`."""

import os
import threading
from typing import Any

import django
from celery import signals
from django.db.backends.signals import connection_created
from django.utils.module_loading import autodiscover_modules

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tienlen_service.settings")
django.setup()

from tienlen_service.plumbing import workers  # noqa: E402
from tienlen_service.plumbing.db.tasks import app  # noqa: E402
from tienlen_service.plumbing.db.transactions import drop_dead_connection, set_timeouts  # noqa: E402
from tienlen_service.plumbing.logs import request_id  # noqa: E402

__all__ = ["app"]

autodiscover_modules("tasks")
connection_created.connect(set_timeouts)


@signals.task_prerun.connect
def _before_task(task_id: str, **_: Any) -> None:
    request_id.set(task_id)
    drop_dead_connection()


@signals.worker_ready.connect
def _announce(sender: Any, **_: Any) -> None:
    queues = [queue.name for queue in sender.task_consumer.queues]
    threading.Thread(target=workers.announce, args=[queues], daemon=True).start()


@signals.setup_logging.connect
def _keep_django_logging(**_: Any) -> None:
    """That this has a receiver is what stops Celery from setting up logging of its own."""
