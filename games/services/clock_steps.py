"""Repairs stored times after the system clock has been set back.

A step forward needs no repair: it looks like an outage, and is treated as one.
"""

from datetime import datetime, timedelta

from django.apps import apps
from django.db.models import F

from accounts.models import Player
from accounts.notices.models import Delivery
from games.holidays.models import Holiday
from games.models import Game
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import unlocked, writing

TOLERANCE = timedelta(seconds=2)
"""How far ahead of this machine's clock another's may be."""
_LONGEST_LEASE = timedelta(minutes=10)


def bring_work_forward(*, now: datetime, was: datetime) -> None:
    """Make due what was put off briefly while the clock said `was`. An early task does no harm."""
    lost = (now, was + _LONGEST_LEASE)
    unlocked(Delivery.objects.filter(next_attempt_at__range=lost)).update(next_attempt_at=now)
    for model in apps.get_models():
        if any(field.name == "due_at" for field in model._meta.fields):
            unlocked(model._default_manager.filter(due_at__range=lost)).update(due_at=now)
    # Also those whose end the wrong clock announced too soon.
    unlocked(Holiday.objects.filter(ends_at__gt=now)).update(due_at=F("ends_at"))


def redate_holidays(*, now: datetime) -> None:
    """A player who went away or came back while the clock was ahead has done so by now."""
    unlocked(Holiday.objects.filter(began_at__gt=now)).update(began_at=now)
    back = Player.objects.filter(came_back=True, away_until__gt=now)
    ended = Holiday.objects.filter(player__in=back, ends_at__gt=now)
    unlocked(ended).update(ends_at=now, due_at=now)
    unlocked(back).update(away_until=now)


def forget_presence(*, now: datetime) -> None:
    """Else whoever was there would count as present until the clock had caught up."""
    unlocked(Player.objects.filter(present_until__gt=now)).update(present_until=now)


def restart_future_turns() -> None:
    """A turn that began in the future begins now, with all its time."""
    active = Game.objects.filter(status=Game.Status.ACTIVE)
    with writing():
        future = unlocked(active.filter(turn_started_at__gt=clock.now() + TOLERANCE))
        games = active.filter(id__in=list(future.values_list("id", flat=True)))
        # Read again under the locks: a process that was frozen must not backdate a turn.
        now = clock.now()
        games.filter(turn_started_at__gt=now).update(turn_started_at=now, due_at=now)
