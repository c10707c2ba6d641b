"""Finds overdue work in the database and publishes it, so that a lost task costs only time."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet

from accounts import sessions
from accounts.models import IdempotencyKey
from accounts.services import idempotency
from games.models import Game
from games.services import clock_steps, outages
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import tasks
from tienlen_service.plumbing.db.sweeping import BATCH, lease, pruning, sweeping
from tienlen_service.plumbing.db.transactions import writing

GAMES_A_TASK = 25
PRUNING_DOUBT = timedelta(days=7)
"""The longest that a gap is left out of the age of what is pruned."""


def sweep() -> None:
    """Any number may run at once."""
    outages.beat()
    bot_on_turn = Q(status=Game.Status.ACTIVE, waiting_for=None)
    for id, version in lease(tasks.BOT_TURN, Game.objects.filter(bot_on_turn), "version"):
        tasks.publish(tasks.BOT_TURN, str(id), version)
    if not outages.clocks_stand_still():
        _attend_clocks(Game.objects.exclude(bot_on_turn))
    # One subject's fault is logged, and holds up no other.
    sweeping.send_robust(None)


def _attend_clocks(games: QuerySet[Game]) -> None:
    for gap in outages.doubtful_gaps(clock.now(), outages.EXPIRY_DOUBT):
        games = games.exclude(status=Game.Status.OPEN, expires_at__range=gap)
    due = [str(id) for (id,) in lease(tasks.ATTEND_CLOCKS, games)]
    for first in range(0, len(due), GAMES_A_TASK):
        tasks.publish(tasks.ATTEND_CLOCKS, due[first : first + GAMES_A_TASK])


def tidy() -> int:
    """The sweep's less urgent work. It returns how many rows it pruned."""
    # A move that was being made as the clock went back is missed at the time.
    clock_steps.restart_future_turns()
    with clock.stopped_at(_surely_past()):
        return prune()


def _surely_past() -> datetime:
    now = clock.now()
    return min((began for began, _ in outages.doubtful_gaps(now, PRUNING_DOUBT)), default=now)


def prune() -> int:
    """Delete a batch of each thing that has outlived its use."""
    now, deleted = clock.now(), sessions.prune()
    answers: list[tuple[object, Any]] = list(pruning.send(None))
    expired: list[QuerySet[Any]] = [
        IdempotencyKey.objects.filter(created_at__lt=now - idempotency.KEEP_FOR),
        *(rows for _, lists in answers for rows in lists),
    ]
    for rows in expired:
        if keys := list(rows.values_list("pk", flat=True)[:BATCH]):
            with writing():
                deleted += rows.filter(pk__in=keys).delete()[0]
    return deleted
