"""The time in which a player may have been unable to move, which no clock is charged for.

The sweep beats, and each web process has a pulse. An outage is a long gap between beats, a short
one between pulses, or a time in which a web process is behind with its players' moves.
"""

from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Value
from django.db.models.functions import Greatest, Least

from games.models import Game, Heartbeat, Outage, Pulse
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import lock_name, writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

LONGEST_SILENCE = timedelta(seconds=15)
MISSED_PULSE = timedelta(seconds=1.5)
DEAD_AFTER = timedelta(seconds=10)
"""By now a silent web process's clients have gone to another."""
MARGIN = timedelta(seconds=3)
"""For clients to come back after an outage, and for a process to notice that it is behind."""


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
            _review_deadlines(now)


def last_beat() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()


def pulse(*, process: UUID, behind: bool, **_: object) -> None:
    """Note that a web process serves now, and the gap if any has not."""
    pulses, now = dict(Pulse.objects.values_list("process", "at")), clock.now()
    oldest, newest = min(pulses.values(), default=now), max(pulses.values(), default=now)
    with writing():
        if behind:
            _note(now - MARGIN, now + MARGIN)
        if now - oldest > MISSED_PULSE:
            _note(oldest, now + MARGIN)
            # With all silent, this is a fresh start, and those who live will be heard again.
            dead_after = MISSED_PULSE if now - newest > MISSED_PULSE else DEAD_AFTER
            Pulse.objects.filter(at__lt=now - dead_after).delete()
        if not Pulse.objects.filter(process=process).update(at=now, behind=behind):
            Pulse.objects.create(process=process, at=now, behind=behind)
        if now - oldest > LONGEST_SILENCE:
            _review_deadlines(now)


def leave(*, process: UUID, **_: object) -> None:
    """The last web process to stop leaves its pulse, from which the outage is counted."""
    with writing():
        lock_name("pulses")
        if Pulse.objects.exclude(process=process).exists():
            Pulse.objects.filter(process=process).delete()


def is_behind() -> bool:
    return Pulse.objects.filter(behind=True, at__gt=clock.now() - MARGIN).exists()


def refuse_new_tables() -> None:
    """The games that are under way come first."""
    if is_behind():
        raise Problem(
            "unavailable",
            say(
                "The service is behind, so it opens no new tables just now. Try again in a moment."
            ),
            retry_after=5,
        )


def gaps(since: datetime, now: datetime) -> list[tuple[datetime, datetime]]:
    """The outages that end after `since`. They may overlap, and end after `now`."""
    # These first: a gap that is noted in between is then seen twice, not missed.
    last, oldest = last_beat(), Pulse.objects.order_by("at").values_list("at", flat=True).first()
    found = list(Outage.objects.filter(ended_at__gt=since).values_list("began_at", "ended_at"))
    # Gaps that have not ended, and so are not noted yet.
    if last and now - last > LONGEST_SILENCE:
        found.append((last, now))
    if oldest and now - oldest > MISSED_PULSE:
        found.append((oldest, now + MARGIN))
    return found


def clocks_stand_still() -> bool:
    now = clock.now()
    return any(ended > now for _, ended in gaps(now, now))


def _note(began: datetime, ended: datetime) -> None:
    """One that goes on is kept as one row."""
    longer = {
        "began_at": Least("began_at", Value(began)),
        "ended_at": Greatest("ended_at", Value(ended)),
    }
    if not Outage.objects.filter(ended_at__gte=began).update(**longer):
        Outage.objects.create(began_at=began, ended_at=ended)


def _review_deadlines(now: datetime) -> None:
    """Each game then works out its own afresh. After a short gap, that can wait until it is due."""
    Game.objects.filter(waiting_for__isnull=False).update(due_at=now)
