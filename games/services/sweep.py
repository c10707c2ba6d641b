"""The periodic sweep: queues a task for each overdue row, so a lost task only causes a delay."""

from django.db.models import Q, QuerySet

from games.models import Game
from games.services import outages
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import tasks
from tienlen_service.plumbing.db.sweeping import lease, sweeping

GAMES_A_TASK = 25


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
