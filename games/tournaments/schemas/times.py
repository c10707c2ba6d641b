"""The times that an organiser types, and the time zone that they are read in."""

import re
from datetime import UTC, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from rest_framework.exceptions import ValidationError

from accounts.schemas.fields import TimeZone
from games.schemas.tables import within_60_days
from games.tournaments.weekly import Weekly
from tienlen_service.plumbing.http.fields import Choice, DateTime, Input
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import invalid

_YEARS = range(2000, 3000)


class OrganisersZone(TimeZone):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.help_text = (
            "An IANA name. For a `starts_at` with no offset, which is otherwise UTC, and for "
            "`repeat`, which otherwise keeps to my account's."
        )


class WallTime(DateTime):
    """Left without an offset if it was typed so, for the request's time zone to settle."""

    def enforce_timezone(self, value: datetime) -> datetime:
        if value.year not in _YEARS:
            self.fail("overflow")
        return value


class LastDay(WallTime):
    """A bare date includes the whole of that day."""

    def to_internal_value(self, value: Any) -> datetime:
        moment = super().to_internal_value(value)
        is_day = re.fullmatch(r"[\d-]+", value)
        return datetime.combine(moment, time(23, 59, 59)) if is_day else moment


class NewRepeat(Input):
    every = Choice(["week"])
    until = LastDay(
        default=None,
        allow_null=True,
        help_text="The last day or time at which one may start. Without it, until stopped.",
    )


def start_in(typed: datetime | None, zone: str) -> datetime | None:
    if typed is None:
        return None
    start = _moment(typed, zone)
    try:
        within_60_days(start)
    except ValidationError as error:
        raise invalid("starts_at", error.args[0]) from None
    return start


def weekly_from(
    repeat: dict[str, Any], *, typed: datetime | None, start: datetime | None, zone: str
) -> Weekly:
    """`typed` is the start as this request gave it, if it did."""
    if start is None:
        raise invalid("starts_at", say("A weekly event needs a start time."))
    until = repeat["until"] and _moment(repeat["until"], zone)
    if until and until < start:
        raise invalid("repeat", say("The repeat would end before the start."))
    usual = start.astimezone(ZoneInfo(zone)).replace(tzinfo=None)
    # An hour that the clocks skip on that day is still the one meant for the later weeks.
    if typed and not typed.tzinfo and _moment(typed, zone) == start:
        usual = typed
    return Weekly(zone, usual.isoformat(), until.isoformat() if until else None)


def _moment(typed: datetime, zone: str) -> datetime:
    return typed.replace(tzinfo=typed.tzinfo or ZoneInfo(zone)).astimezone(UTC)
