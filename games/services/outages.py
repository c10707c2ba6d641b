"""The sweep's heartbeat, and the time that the service has been down."""

from datetime import datetime, timedelta

from games.models import Game, Heartbeat, Outage
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import lock_name, writing

LONGEST_SILENCE = timedelta(seconds=15)


def beat() -> None:
    """Note that a sweep runs now, and the gap if none has for a while."""
    with writing():
        # Of two sweeps that come back together, only the first sees the gap.
        lock_name("heartbeat")
        now, last = clock.now(), last_beat()
        if last is None:
            Heartbeat.objects.create(at=now)
        elif now > last:
            Heartbeat.objects.update(at=now)
        if last and now - last > LONGEST_SILENCE:
            Outage.objects.create(began_at=last, ended_at=now)
            # Each game then works out its own deadline afresh.
            Game.objects.filter(waiting_for__isnull=False).update(due_at=now)


def last_beat() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()


def gaps(since: datetime, now: datetime) -> list[tuple[datetime, datetime]]:
    """The outages that end after `since`. They may overlap, and end after `now`."""
    # The heartbeat first: a gap that is noted in between is then seen twice, not missed.
    last = last_beat()
    found = list(Outage.objects.filter(ended_at__gt=since).values_list("began_at", "ended_at"))
    if last and now - last > LONGEST_SILENCE:
        # No sweep has noted this one yet.
        found.append((last, now))
    return found


def downtime(since: datetime, now: datetime) -> timedelta:
    """Worked out afresh each time and never added to a total, so no gap can count twice."""
    total, reached = timedelta(), since
    for began, ended in sorted(gaps(since, now)):
        began, ended = max(began, reached), min(ended, now)
        if ended > began:
            total, reached = total + (ended - began), ended
    return total
