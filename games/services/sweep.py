"""Finds overdue work in the database and publishes it, so that a lost task costs only time."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet

from accounts.models import Delivery, IdempotencyKey, Notice
from accounts.services import idempotency
from games.models import Game
from games.services import outages
from tienlen_service.plumbing import clock, tasks
from tienlen_service.plumbing.database import writing

BATCH = 500
GAMES_A_TASK = 25
LONGEST_QUEUE = 100
LEASE = timedelta(seconds=10)
"""Published work is left alone this long, so a backlog is not published every second."""
KEEP_NOTICES_FOR = timedelta(days=7)


def sweep() -> None:
    """Any number may run at once."""
    outages.beat()
    bot_on_turn = Q(status=Game.Status.ACTIVE, waiting_for=None)
    for id, version in _lease(tasks.BOT_TURN, Game.objects.filter(bot_on_turn), "version"):
        tasks.publish(tasks.BOT_TURN, str(id), version)
    games = [str(id) for (id,) in _lease(tasks.ATTEND_CLOCKS, Game.objects.exclude(bot_on_turn))]
    for first in range(0, len(games), GAMES_A_TASK):
        tasks.publish(tasks.ATTEND_CLOCKS, games[first : first + GAMES_A_TASK])
    for task, model in ((tasks.ROUTE_NOTICE, Notice), (tasks.DELIVER, Delivery)):
        for (id,) in _lease(task, model.objects.all()):
            tasks.publish(task, str(id))


def prune() -> int:
    """Delete a batch of each thing that has outlived its use. Deliveries go with their notices."""
    now, deleted = clock.now(), 0
    expired: list[QuerySet[Any]] = [
        IdempotencyKey.objects.filter(created_at__lt=now - idempotency.KEEP_FOR),
        Notice.objects.filter(at__lt=now - KEEP_NOTICES_FOR),
        Session.objects.filter(expire_date__lt=now),
    ]
    for rows in expired:
        if keys := list(rows.values_list("pk", flat=True)[:BATCH]):
            with writing():
                deleted += rows.filter(pk__in=keys).delete()[0]
    return deleted


def _lease(task: str, rows: QuerySet[Any], *columns: str) -> list[tuple[Any, ...]]:
    now = clock.now()
    overdue = rows.filter(due_at__lte=now)
    # While a queue's worker is away, its work waits here instead of piling up in the broker.
    if not (overdue.exists() and tasks.has_room(task, LONGEST_QUEUE)):
        return []
    with writing():
        free = overdue.select_for_update(skip_locked=True, no_key=True).order_by("due_at")
        batch = list(free.values_list("pk", *columns)[:BATCH])
        rows.filter(pk__in=[row[0] for row in batch]).update(due_at=now + LEASE)
    return batch
