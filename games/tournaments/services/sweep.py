"""Periodically finds tournaments with work due, so that a game's moves need not check for it."""

from games.tournaments.models import Status, Tournament
from games.tournaments.services import dealing
from games.tournaments.services.access import RUN
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import tasks
from tienlen_service.plumbing.db.sweeping import BATCH, lease
from tienlen_service.plumbing.db.transactions import unlocked, writing


def sweep(**_: object) -> None:
    resting = Tournament.objects.filter(status=Status.ACTIVE, due_at=None)
    woken = resting.filter(id__in=dealing.waiting_tables().values("tournament"))
    if ids := list(woken.values_list("id", flat=True)[:BATCH]):
        with writing():
            unlocked(resting.filter(id__in=ids)).update(due_at=clock.now())
    for (id,) in lease(RUN, Tournament.objects.all()):
        tasks.publish(RUN, str(id))
