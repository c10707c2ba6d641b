"""Periodically deletes expired rows."""

from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from accounts import sessions
from accounts.friends import services as friends
from accounts.friends.models import Request
from accounts.models import Claim, EmailChange, IdempotencyKey, TokenHold
from accounts.notices.delivery import attempts
from accounts.notices.models import Event, Notice
from accounts.notices.services import feed
from accounts.oauth.models import Code
from accounts.oauth.services import codes, registry
from accounts.ratings import services as ratings
from accounts.ratings.models import Meeting
from accounts.services import addresses, idempotency, token_limits, tokens
from games.clubs.services import departures
from games.holidays.models import Holiday
from games.holidays.services import allowance
from games.models import Seat
from games.review.services import queue as reviews
from games.services import clock_steps, outages
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.sweeping import BATCH
from tienlen_service.plumbing.db.transactions import writing

LONGEST_DOUBT = timedelta(days=7)
"""How long a gap in the service's time may be taken for a wrong clock, and so age nothing."""


def tidy() -> int:
    """Returns how many rows it pruned."""
    # A move that was being made as the clock went back is missed at the time.
    clock_steps.restart_future_turns()
    departures.see_off_leftovers()
    gaps = outages.doubtful_gaps(now := clock.now(), LONGEST_DOUBT)
    with clock.stopped_at(min((began for began, _ in gaps), default=now)):
        return prune()


def prune() -> int:
    """Deletes a batch of each kind."""
    now, deleted = clock.now(), sessions.prune() + tokens.revoke_expired()
    under_way = Seat.objects.filter(game=OuterRef("game"), unfinished=True)
    expired: list[QuerySet[Any]] = [
        IdempotencyKey.objects.filter(day__lt=(now - idempotency.KEEP_FOR).toordinal()),
        Claim.objects.filter(until__lt=now),
        EmailChange.objects.filter(at__lt=now - addresses.UNDO_WITHIN),
        Meeting.objects.filter(at__lt=now - ratings.DAY),
        Request.objects.filter(at__lt=now - friends.KEEP_REQUESTS_FOR),
        # Deliveries go with their notices.
        Notice.objects.filter(at__lt=now - attempts.KEEP_FOR),
        Event.objects.filter(at__lt=now - feed.KEEP_FOR).order_by("at", "id"),
        Holiday.objects.filter(ends_at__lt=now - allowance.YEAR),
        reviews.given_up(),
        Code.objects.filter(expires_at__lt=now - codes.KEEP_FOR),
        registry.leftovers(),
        TokenHold.objects.filter(~Exists(under_way), at__lt=now - token_limits.PERIOD),
    ]
    for rows in expired:
        if keys := list(rows.values_list("pk", flat=True)[:BATCH]):
            with writing():
                deleted += rows.filter(pk__in=keys).delete()[0]
    return deleted
