"""A weekly event's times, kept by the wall clock so that daylight saving moves none."""

from datetime import UTC, datetime, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

WEEK = timedelta(weeks=1)


class Weekly(NamedTuple):
    """One week of an event. All text, as it is stored in JSON."""

    time_zone: str
    usual: str
    """Its time on that zone's wall clock. This stays if the week's tournament is moved."""
    until: str | None

    @property
    def start(self) -> datetime:
        """An hour that the clocks skip is read as if they had not, so 02:30 comes at 03:30.

        Of an hour that comes twice, it is the first.
        """
        usual = datetime.fromisoformat(self.usual)
        return usual.replace(tzinfo=ZoneInfo(self.time_zone)).astimezone(UTC)

    def after(self, moment: datetime) -> "Weekly | None":
        """The first later week to start after this moment, unless that is past `until`."""
        usual = datetime.fromisoformat(self.usual)
        weeks = (self._replace(usual=(usual + n * WEEK).isoformat()) for n in count(1))
        later = next(week for week in weeks if week.start > moment)
        return None if self.until and later.start > datetime.fromisoformat(self.until) else later
