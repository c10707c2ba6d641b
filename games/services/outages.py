"""Detects outages: times when players may have been unable to move, which no game clock counts.

The sweep writes a heartbeat, and each web process a more frequent one, its pulse. An outage is a
long gap between heartbeats, a short one between pulses, or a time in which a web process is
overloaded or has delayed a move. A system clock that jumps ahead leaves a gap too, and is treated
as downtime.
"""

import logging
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Max, Value
from django.db.models.functions import Greatest, Least

from games.models import Game, Heartbeat, Outage, Pulse
from games.services import clock_steps
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import lock_name, try_lock_name, unlocked, writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

logger = logging.getLogger(__name__)

PULSE_EVERY = 0.5
"""In seconds."""
LONGEST_SILENCE = timedelta(seconds=15)
MISSED_PULSE = timedelta(seconds=1.5)
DEAD_AFTER = timedelta(seconds=10)
"""By now a silent web process's clients have gone to another."""
MARGIN = timedelta(seconds=3)
"""For clients to come back after an outage, and for a process to notice that it is behind."""
EXPIRY_DOUBT = timedelta(minutes=10)
"""The longest that a table or tournament whose time came in a gap waits for a wrong clock
to be put right."""


def beat() -> None:
    """Note that a sweep runs now, and any gap or step back since the last."""
    last, latest, now = last_beat(), _latest_stamp(), clock.now()
    if last and now - last <= LONGEST_SILENCE and latest <= now + clock_steps.TOLERANCE:
        # Outside a transaction, so that a sweep that is frozen here holds no lock.
        Heartbeat.objects.filter(at__lt=now).update(at=now)
        return
    with writing():
        # Of two sweeps that come back together, one sees to it, and the other does not wait.
        if try_lock_name("heartbeat"):
            _resume()


def _resume() -> None:
    last, latest, now = last_beat(), _latest_stamp(), clock.now()
    if not Heartbeat.objects.update(at=now):
        Heartbeat.objects.create(at=now)
    if latest > now + clock_steps.TOLERANCE:
        _step_back(now, was=latest)
    if last and now - last > LONGEST_SILENCE:
        Outage.objects.create(began_at=last, ended_at=now)
        _review_deadlines(now)


def _latest_stamp() -> datetime:
    """The latest time that any process is known to have read from its clock."""
    ended = Outage.objects.aggregate(at=Max("ended_at"))["at"]
    stamps = [last_beat(), Pulse.objects.aggregate(at=Max("at"))["at"], ended and ended - MARGIN]
    return max(filter(None, stamps), default=clock.now())


def _step_back(now: datetime, *, was: datetime) -> None:
    logger.warning("The clock has gone back from %s.", clock.rfc3339(was))
    Outage.objects.filter(began_at__gt=now).delete()
    Outage.objects.filter(ended_at__gt=now + MARGIN).update(ended_at=now + MARGIN)
    Pulse.objects.filter(at__gt=now).update(at=now)
    clock_steps.bring_work_forward(now=now, was=was)
    clock_steps.redate_holidays(now=now)
    clock_steps.forget_presence(now=now)
    clock_steps.restart_future_turns()
    _review_deadlines(now)


def last_beat() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()


def pulse(*, process: UUID, behind: bool, held_up: float | None = None) -> None:
    """Note that a web process serves now, and the gap if any has not.

    `held_up` is how many seconds ago a move came that it has refused, or still cannot make.
    """
    pulses, now = dict(Pulse.objects.values_list("process", "at")), clock.now()
    oldest, newest = min(pulses.values(), default=now), max(pulses.values(), default=now)
    with writing():
        if behind:
            _note(now - MARGIN, now + MARGIN)
        if held_up is not None:
            _note(now - timedelta(seconds=held_up), now + MARGIN)
        if now - oldest > MISSED_PULSE:
            _note(oldest, now + MARGIN)
            # With all silent, this is a fresh start, and those who live will be heard again.
            dead_after = MISSED_PULSE if now - newest > MISSED_PULSE else DEAD_AFTER
            Pulse.objects.filter(at__lt=now - dead_after).delete()
        if not Pulse.objects.filter(process=process).update(at=now, behind=behind):
            Pulse.objects.create(process=process, at=now, behind=behind)
        if now - oldest > LONGEST_SILENCE:
            _review_deadlines(now)


def leave(*, process: UUID) -> None:
    """The last web process to stop leaves its pulse, from which the outage is counted."""
    with writing():
        lock_name("pulses")
        if Pulse.objects.exclude(process=process).exists():
            Pulse.objects.filter(process=process).delete()


def pulses_have_stopped() -> bool:
    """Seen from a web process that runs, this means that the database takes no writes."""
    newest = Pulse.objects.aggregate(at=Max("at"))["at"]
    return bool(newest and clock.now() - newest > DEAD_AFTER)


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


def doubtful_gaps(now: datetime, longest_doubt: timedelta) -> list[tuple[datetime, datetime]]:
    """The gaps that may yet prove to be a wrong clock's. Each is doubted for its own length."""
    return [
        (began, ended)
        for began, ended in gaps(now - longest_doubt, now)
        if ended - began > max(LONGEST_SILENCE, now - ended)
    ]


def has_surely_come(moment: datetime) -> bool:
    """For what cannot be undone, and so must not be done on the word of a clock that has leapt."""
    now = clock.now()
    return moment <= now and not any(
        began < moment <= ended for began, ended in doubtful_gaps(now, EXPIRY_DOUBT)
    )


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
    unlocked(Game.objects.filter(waiting_for__isnull=False)).update(due_at=now)
