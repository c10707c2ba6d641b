"""Players' complaints, for operators to read."""

from uuid import UUID

from django.dispatch import Signal

from accounts.models import Player
from accounts.moderation.models import Report
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import invalid

REPORTS = Rate("reports", 20, 24 * 3600)

reporting = Signal()
"""Sent with the unsaved `report`, as only their own subjects know games and messages.

A receiver raises `invalid` if the reporter cannot have seen its part, and may fill in the rest.
"""


def report(
    *,
    reporter: Player,
    player: str,
    reason: str,
    game: UUID | None = None,
    message: int | None = None,
) -> Report:
    """`player` is a username or an id."""
    reported = Player.objects.identified_by(player).first()
    if reported is None:
        raise invalid("player", say("No player is called {name}.", name=player))
    if reported == reporter:
        raise invalid("player", say("You cannot report yourself."))
    made = Report(reporter=reporter, player=reported, game=game, message=message, reason=reason)
    reporting.send(Report, report=made)
    REPORTS.spend(reporter.id)
    with writing():
        made.save(force_insert=True)
    return made
