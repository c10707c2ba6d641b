"""Asking for a holiday, and showing one."""

from typing import Annotated

from accounts.models import Player
from games.holidays.services import allowance
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.http.answers import Output, Time, about
from tienlen_service.plumbing.http.fields import DateTime, Input


class Holiday(Output):
    until: Annotated[Time | None, about("Null unless the player is away.")]
    days_left: Annotated[float, about("How many days could be taken now, or added to `until`.")]


def holiday_of(player: Player) -> Holiday:
    now = clock.now()
    return Holiday(
        clock.rfc3339(allowance.away_until(player, now)), allowance.days_left(player, now)
    )


class NewHoliday(Input):
    until = DateTime(help_text="When I am back.")


class SeatHoliday(Output):
    seat: int
    holiday: Holiday
