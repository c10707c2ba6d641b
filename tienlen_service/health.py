"""`/readyz` and `/metrics`, for an operator's probes and Prometheus."""

import hmac
import os
import shutil
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Max, Min
from django.http import HttpRequest, HttpResponse, JsonResponse
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from accounts.notices.models import Delivery, Notice
from games.log.services import appending
from games.models import Game, Move
from games.services.outages import is_behind, last_beat, pulses_have_stopped
from tienlen_service.plumbing import clock, workers
from tienlen_service.plumbing.counters import RedisCounters, counters
from tienlen_service.plumbing.db import writes
from tienlen_service.plumbing.db.transactions import is_read_only, on_sqlite
from tienlen_service.plumbing.problems import Problem, disk_full, not_found, read_only, unavailable

_LEAST_FREE_BYTES = 1 << 20
_SEAL_WITHIN = timedelta(seconds=30)


def ready(request: HttpRequest) -> HttpResponse:
    """503 if no move can be made. Anything else is only reported, as taking out a process that
    is behind, or whose broker is away, would stop games that can go on.
    """
    if writes.lately_full() or _embedded_disk_is_full():
        raise disk_full()
    beat, shared = last_beat(), counters()
    if is_read_only():
        raise read_only()
    if pulses_have_stopped():
        raise unavailable()
    broker_answers = shared.answers() if isinstance(shared, RedisCounters) else True
    seals = _seals()
    return JsonResponse(
        {
            "status": "degraded" if seals != "ok" else "busy" if is_behind() else "ok",
            "database": "ok",
            "broker": "ok" if broker_answers else "down",
            "seals": seals,
            "unserved_queues": workers.unserved(),
            "sweep_age_seconds": beat and _seconds_since(beat),
        }
    )


def _seals() -> str:
    try:
        appending.signer()
    except Problem:
        return "failing"
    waiting = Game.objects.filter(status=Game.Status.FINISHED, logged=False)
    return "late" if waiting.filter(finished_at__lt=clock.now() - _SEAL_WITHIN).exists() else "ok"


def _embedded_disk_is_full() -> bool:
    database = settings.DATABASES["default"]["NAME"]
    return on_sqlite() and shutil.disk_usage(database).free < _LEAST_FREE_BYTES


def metrics(request: HttpRequest) -> HttpResponse:
    token, given = settings.TIENLEN_METRICS_TOKEN, request.headers.get("Authorization", "")
    if not token or not hmac.compare_digest(given.encode(), f"Bearer {token}".encode()):
        raise not_found()
    registry = CollectorRegistry()
    registry.register(_FromDatabase())
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REGISTRY)
    return HttpResponse(generate_latest(registry), CONTENT_TYPE_LATEST)


class _FromDatabase(Collector):
    """Figures for the whole service, so that workers need no scraping of their own."""

    def collect(self) -> Iterator[Metric]:
        moves = Move.objects.aggregate(last=Max("id"))["last"] or 0
        yield CounterMetricFamily("tienlen_moves", "Moves made, by the highest move id", moves)

        active = Game.objects.filter(status=Game.Status.ACTIVE)
        bot_since = active.filter(waiting_for=None).aggregate(at=Min("turn_started_at"))["at"]
        pending = Delivery.objects.filter(due_at__isnull=False)
        late = GaugeMetricFamily(
            "tienlen_overdue_seconds", "How late the oldest due work is", labels=["work"]
        )
        for work, due in (
            ("timeouts", active.aggregate(at=Min("deadline"))["at"]),
            ("bots", bot_since and bot_since + timedelta(seconds=settings.TIENLEN_BOT_DELAY)),
            ("deliveries", pending.aggregate(at=Min("next_attempt_at"))["at"]),
        ):
            late.add_metric([work], _seconds_since(due) if due else 0)
        yield late

        waiting = Notice.objects.filter(due_at__isnull=False).count() + pending.count()
        yield GaugeMetricFamily("tienlen_outbox", "Notices and deliveries not yet done", waiting)
        if beat := last_beat():
            age = _seconds_since(beat)
            yield GaugeMetricFamily("tienlen_sweep_age_seconds", "Since the last sweep", age)


def _seconds_since(moment: datetime) -> float:
    return max(0.0, (clock.now() - moment).total_seconds())
