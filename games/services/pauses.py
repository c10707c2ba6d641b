"""Time arithmetic that skips pauses, such as outages and holidays."""

from collections.abc import Iterable
from datetime import datetime, timedelta

Pause = tuple[datetime, datetime]


def run_for(time: timedelta, start: datetime, pauses: Iterable[Pause]) -> datetime:
    """When a clock that stands still in the pauses, which may overlap, has run this long."""
    for began, ended in sorted(pauses):
        if began > start + time:
            break
        time -= max(timedelta(), began - start)
        start = max(start, ended)
    return start + time


def paused_between(start: datetime, end: datetime, pauses: Iterable[Pause]) -> timedelta:
    """Where pauses overlap, the time counts once."""
    total = timedelta()
    for began, ended in sorted(pauses):
        total += max(timedelta(), min(ended, end) - max(began, start))
        start = max(start, ended)
    return total


def earliest(most: timedelta, start: datetime, pauses: Iterable[Pause]) -> list[Pause]:
    """The parts of the pauses after `start`, until they add up to `most`."""
    kept = []
    for began, ended in sorted(pauses):
        start = max(start, began)
        if (length := min(ended - start, most)) > timedelta():
            kept.append((start, start + length))
            start, most = start + length, most - length
    return kept
