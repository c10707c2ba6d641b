"""A player's holiday, as it is shown."""

from typing import Annotated

from accounts.models import Player
from accounts.services import holidays
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.http.answers import Output, Time, about


class Holiday(Output):
    until: Annotated[Time | None, about("Null unless the player is away.")]
    days_left: Annotated[float, about("How many days could be taken now, or added to `until`.")]


def holiday_of(player: Player) -> Holiday:
    now = clock.now()
    return Holiday(clock.rfc3339(holidays.away_until(player, now)), holidays.days_left(player, now))
