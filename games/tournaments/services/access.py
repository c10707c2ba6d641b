"""Loading and locking a tournament, checking who may see it, and announcing its changes."""

import hmac
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import Q

from accounts.models import Player
from games.clubs.models import is_member
from games.tournaments.models import Entry, Status, Tournament, is_involved
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import tasks
from tienlen_service.plumbing.db.sweeping import LEASE
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.live.changes import announce
from tienlen_service.plumbing.problems import Problem, not_found

RUN = "clocks.run_tournament"


def load(id: UUID, *, lock: bool = False) -> Tournament:
    rows = Tournament.objects.select_for_update(no_key=True) if lock else Tournament.objects.all()
    try:
        return rows.get(id=id)
    except Tournament.DoesNotExist:
        raise not_found() from None


@contextmanager
def locked(id: UUID) -> Iterator[Tournament]:
    with writing():
        yield load(id, lock=True)


@contextmanager
def as_organiser(id: UUID, player: Player) -> Iterator[Tournament]:
    with locked(id) as tournament:
        check_visible(tournament, player)
        if player.id != tournament.organiser_id:
            raise Problem("forbidden", say("Only the tournament's organiser can do this."))
        yield tournament


def change_open(which: Q, change: Callable[[Tournament], None]) -> None:
    """Each of these that has not started, under its lock."""
    found = Tournament.objects.filter(which, status=Status.OPEN)
    for id in list(found.values_list("id", flat=True)):
        with locked(id) as tournament:
            if tournament.status == Status.OPEN:
                change(tournament)


def save(tournament: Tournament) -> None:
    """A change that all can see."""
    tournament.version += 1
    tournament.save()
    announce(tournament, tournament.version)


def keep_due(tournament: Tournament) -> None:
    """More work follows this change. If that is cut short, the sweep takes it up."""
    tournament.due_at = clock.now() + LEASE


def run_soon(tournament: Tournament) -> None:
    keep_due(tournament)
    tasks.publish(RUN, str(tournament.id))


def held_and_offered(tournament: Tournament, player: Player) -> tuple[Entry | None, Entry | None]:
    entries = list(tournament.entries.filter(Q(player=player) | Q(substitute=player)))
    held = next((entry for entry in entries if entry.player_id == player.id), None)
    return held, next((entry for entry in entries if entry is not held), None)


def check_visible(tournament: Tournament, viewer: Player | None, invite_code: str = "") -> None:
    """A private tournament does not exist for outsiders."""
    if not tournament.private:
        return
    has_code = hmac.compare_digest(invite_code.encode(), tournament.invite_code.encode())
    if not (has_code or is_involved(viewer, tournament.id) or is_member(viewer, tournament.club)):
        raise not_found()


def check_open(tournament: Tournament) -> None:
    check_not_ended(tournament)
    if tournament.status != Status.OPEN:
        raise Problem("not_open", say("This tournament has started."))


def check_before_start(tournament: Tournament) -> None:
    """Its time may have come a moment before the sweep starts it."""
    check_open(tournament)
    if tournament.starts_at and tournament.starts_at <= clock.now():
        raise Problem("not_open", say("This tournament has started."))


def check_not_ended(tournament: Tournament) -> None:
    if tournament.status == Status.CANCELLED:
        raise Problem("not_open", say("This tournament was cancelled."))
    if tournament.status == Status.FINISHED:
        raise Problem("not_open", say("This tournament has finished."))
