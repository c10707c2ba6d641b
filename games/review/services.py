"""Asking for a game's review, and making it. The core knows nothing of either."""

from datetime import timedelta
from uuid import UUID

from django.db.models import F, QuerySet
from django.dispatch import receiver

from games.engine.cards import cards_in
from games.engine.state import Move
from games.review import judging
from games.review.models import Review
from games.services import records, sittings
from games.services.sittings import Sitting
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import tasks
from tienlen_service.plumbing.db.sweeping import LEASE, lease, pruning, sweeping
from tienlen_service.plumbing.db.transactions import lock_name, writing
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

MAKE = "reviews.make"
NEW_REVIEWS = Rate("new reviews", 30, 3600)
MOST_WAITING = 100
MOST_ATTEMPTS = 3
GIVE_UP_AFTER = timedelta(days=1)
_TAKEN_FOR = judging.TIME_LIMIT + LEASE


def find(*, sitting: Sitting) -> Review | None:
    sitting.check_finished()
    return Review.objects.filter(game=sitting.game).first()


def ask(*, sitting: Sitting, asker: object) -> Review:
    """Only a game's first asker counts against the limits."""
    if review := find(sitting=sitting):
        return review
    with writing():
        # So that neither one game's review nor the last place in the queue is had twice.
        lock_name("reviews")
        if review := find(sitting=sitting):
            return review
        if _unready().filter(attempts=0).count() >= MOST_WAITING:
            why = say("Too many games are waiting for a review. Try again in a minute.")
            raise Problem("throttled", why, retry_after=60)
        NEW_REVIEWS.spend(asker)
        tasks.publish(MAKE, str(sitting.game.id))
        return Review.objects.create(game=sitting.game, due_at=clock.now() + LEASE)


def make(*, game_id: UUID) -> None:
    """Safe late or twice. If it fails or its worker dies, the sweep has it tried again."""
    now, review = clock.now(), _unready().filter(game=game_id)
    with writing():
        taken = review.filter(taken_until__lte=now, attempts__lt=MOST_ATTEMPTS).update(
            taken_until=now + _TAKEN_FOR, due_at=now + _TAKEN_FOR, attempts=F("attempts") + 1
        )
    if not taken:
        return
    sitting = sittings.load(game_id)
    moves = [
        Move(move.seat, move.action, tuple(cards_in(move.cards)), move.target)
        for move in records.history_of(sitting)
    ]
    findings = judging.judge_apart(records.first_state(sitting), moves)
    with writing():
        review.update(findings=findings, due_at=None)


@receiver(sweeping)
def publish_overdue(**_: object) -> None:
    for (game_id,) in lease(MAKE, Review.objects.filter(attempts__lt=MOST_ATTEMPTS)):
        tasks.publish(MAKE, str(game_id))


@receiver(pruning)
def given_up(**_: object) -> list[QuerySet[Review]]:
    """Those that no worker took or could make. They may then be asked for again."""
    return [_unready().filter(asked_at__lt=clock.now() - GIVE_UP_AFTER)]


def _unready() -> QuerySet[Review]:
    return Review.objects.filter(due_at__isnull=False)
