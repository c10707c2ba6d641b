"""The queue of reviews: asking for one, and making it and its drills in a worker.

A review that was stored without drills goes through it once more, behind all new ones.
"""

from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.db.models import F, Q, QuerySet
from django.dispatch import receiver
from django.utils.crypto import salted_hmac

from games.review import judging
from games.review.findings import Findings, Grades
from games.review.models import Review
from games.review.services import drills, replays
from games.services import records, sittings
from games.services.sittings import Sitting
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import tasks
from tienlen_service.plumbing.db.sweeping import LEASE, lease, sweeping
from tienlen_service.plumbing.db.transactions import lock_name, writing
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.messages import Message
from tienlen_service.plumbing.problems import Problem

MAKE = "reviews.make"
NEW_REVIEWS = Rate(Message("new reviews"), 30, 3600)
MOST_WAITING = 100
MOST_FOR_AN_ACCOUNT = 5
MOST_FOR_AN_ADDRESS = 15
MOST_ATTEMPTS = 3
GIVE_UP_AFTER = timedelta(days=1)
RENEW_SECONDS = 3.0
_HELD_FOR = timedelta(seconds=10)
_SET_BACK = timedelta(minutes=1)
"""A review's turn is this much later for each that its account, and its address, has waiting."""


def find(*, sitting: Sitting) -> Review | None:
    sitting.check_finished()
    return Review.objects.filter(game=sitting.game).first()


def ask(*, sitting: Sitting, asker: object, address: str) -> Review:
    """Only a game's first asker counts against the limits."""
    if review := find(sitting=sitting):
        return review
    who, where = _hashed(asker), _hashed(address)
    with writing():
        # So that neither one game's review nor the last place in the queue is had twice.
        lock_name("reviews")
        if review := find(sitting=sitting):
            return review
        own, neighbours = (_waiting().filter(by).count() for by in (Q(asker=who), Q(address=where)))
        over_share = own >= MOST_FOR_AN_ACCOUNT or neighbours >= MOST_FOR_AN_ADDRESS
        if over_share and settings.TIENLEN_THROTTLE:
            why = say(
                "Several reviews that were asked for by you, or from your network, are still "
                "waiting. Try again in a minute."
            )
            raise Problem("throttled", why, retry_after=60)
        if _waiting().count() >= MOST_WAITING:
            why = say("Too many games are waiting for a review. Try again in a minute.")
            raise Problem("throttled", why, retry_after=60)
        NEW_REVIEWS.spend(asker)
        tasks.publish(MAKE)
        now = clock.now()
        return Review.objects.create(
            game=sitting.game,
            asker=who,
            address=where,
            turn_at=now + _SET_BACK * (own + neighbours),
            due_at=now + LEASE,
        )


def make_next() -> None:
    """Safe late or twice. If it fails or its worker dies, the sweep has it tried again."""
    if not (game_id := _take_next()):
        return
    review = _queued().filter(game=game_id)
    try:
        sitting = sittings.load(game_id)
        findings, grades = _judge(sitting, review)
        with writing():
            if review.update(findings=findings, due_at=None, asker="", address=""):
                drills.hand_out(sitting=sitting, findings=findings, grades=grades)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        with writing():
            review.update(attempts=F("attempts") + 1)
        raise


def _take_next() -> UUID | None:
    with writing():
        lock_name("reviews")
        now = clock.now()
        # A hold that ends further ahead was dated by a clock that has since been set back.
        free = _to_try().exclude(taken_until__gt=now, taken_until__lt=now + 2 * _HELD_FOR)
        in_turn = free.order_by("turn_at").values_list("game", flat=True)
        game_id = in_turn.filter(findings__isnull=True).first() or in_turn.last()
        if game_id:
            _hold(Review.objects.filter(game=game_id))
    return game_id


def _judge(sitting: Sitting, review: QuerySet[Review]) -> tuple[Findings, dict[int, Grades]]:
    """The hold is short and renewed meanwhile, so that it lapses soon after a worker dies."""
    dealt, moves = records.first_state(sitting), replays.moves_of(sitting)
    chosen = replays.chosen_by_players(sitting)
    findings = Review.objects.get(game=sitting.game).findings
    with ThreadPoolExecutor(1) as pool:
        judged = pool.submit(judging.judge_apart, dealt, moves, chosen, findings)
        while not wait([judged], RENEW_SECONDS).done:
            _hold(review)
    return judged.result()


def _hold(review: QuerySet[Review]) -> None:
    until = clock.now() + _HELD_FOR
    with writing():
        review.update(taken_until=until, due_at=until)


@receiver(sweeping)
def publish_overdue(**_: object) -> None:
    for _review in lease(MAKE, _to_try()):
        tasks.publish(MAKE)


def given_up() -> QuerySet[Review]:
    """Those that no worker took or could make. They may then be asked for again."""
    return _queued().filter(findings__isnull=True, asked_at__lt=clock.now() - GIVE_UP_AFTER)


def _queued() -> QuerySet[Review]:
    return Review.objects.filter(due_at__isnull=False)


def _to_try() -> QuerySet[Review]:
    return _queued().filter(attempts__lt=MOST_ATTEMPTS)


def _waiting() -> QuerySet[Review]:
    return _to_try().filter(findings__isnull=True)


def _hashed(who: object) -> str:
    return salted_hmac("reviews", str(who)).hexdigest()
