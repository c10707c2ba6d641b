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


def downtime(since: datetime, now: datetime) -> timedelta:
    """Worked out afresh each time and never added to a total, so no gap can count twice."""
    # The heartbeat first: a gap that is noted in between is then seen twice, not missed.
    last = last_beat()
    gaps = dict(Outage.objects.filter(ended_at__gt=since).values_list("began_at", "ended_at"))
    if last and now - last > LONGEST_SILENCE:
        # No sweep has noted this one yet.
        gaps.setdefault(last, now)
    return sum((end - max(began, since) for began, end in gaps.items()), timedelta())
