"""A player's days away, and how many are left."""

from datetime import datetime, timedelta

from accounts.models.players import Player
from games.holidays.models import Holiday
from games.services.pauses import Pause, paused_between, run_for
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import invalid

ALLOWANCE = timedelta(days=30)
YEAR = timedelta(days=365)
MOST_IN_A_YEAR = 365


def away_until(player: Player, now: datetime) -> datetime | None:
    """None for a player who is here."""
    until = None if player.came_back else player.away_until
    return until if until and until > now else None


def taken(player: Player, since: datetime) -> list[Pause]:
    """The holidays that end after this moment. It costs a query only if there is one."""
    if player.away_until is None or player.away_until <= since:
        return []
    rows = Holiday.objects.filter(player_id=player.id, ends_at__gt=since)
    return list(rows.values_list("began_at", "ends_at"))


def days_left(player: Player, now: datetime) -> float:
    """How much longer the player could stay away than is planned, rounded down to 0.01."""
    last_year = taken(player, now - YEAR)
    left = _latest_return(last_year, now) - (away_until(player, now) or now)
    return left // timedelta(days=0.01) / 100


def plan(player: Player, until: datetime, now: datetime) -> None:
    """Begin a holiday, or move the present one's end. The player must be locked."""
    last_year = taken(player, now - YEAR)
    latest = _latest_return(last_year, now)
    if until <= now:
        raise invalid("until", say("Give a time in the future."))
    if latest <= now:
        raise invalid("until", say("You have used all 30 holiday days of the last 365."))
    if until > latest:
        message = say(
            "You have 30 holiday days in any 365, so you must be back by {latest}.",
            latest=clock.rfc3339(latest),
        )
        raise invalid("until", message, cause="holiday_too_long", at=clock.rfc3339(latest))
    if not away_until(player, now):
        if len(last_year) >= MOST_IN_A_YEAR:
            message = say("You may take at most {most} holidays a year.", most=MOST_IN_A_YEAR)
            raise invalid("until", message)
        Holiday.objects.create(player=player, began_at=now, ends_at=until)
    _end_at(player, until, now, due_at=until)


def cut_short(player: Player, now: datetime) -> None:
    """What was not used is given back. The player must be locked, and away."""
    _end_at(player, now, now, due_at=None)


def _end_at(player: Player, end: datetime, now: datetime, *, due_at: datetime | None) -> None:
    Holiday.objects.filter(player=player, ends_at__gt=now).update(ends_at=end, due_at=due_at)
    player.away_until, player.came_back = end, end <= now
    # At once, as the seats that are read next must show it.
    player.save(update_fields=["away_until", "came_back"])


def _latest_return(last_year: list[Pause], now: datetime) -> datetime:
    """A day away is free if that day a year ago was one too, as the old one then drops out."""
    past = [(began, min(ended, now)) for began, ended in last_year]
    unused = ALLOWANCE - paused_between(now - YEAR, now, past)
    return run_for(unused, now - YEAR, past) + YEAR
