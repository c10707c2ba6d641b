"""Checks each club's owner and limits, and its standings against its games."""

from collections import defaultdict
from collections.abc import Iterator
from uuid import UUID

from django.db.models import Count, Exists, OuterRef

from games.clubs.models import Club, Member, Score
from games.clubs.services.members import MAX_CLUBS, MAX_MEMBERS
from games.clubs.services.scores import Line
from games.models import Game
from games.services import settlement, sittings
from games.services.sittings import Sitting
from tienlen_service.plumbing.db.keysets import batches
from tienlen_service.plumbing.db.transactions import snapshot

_BATCH = 200


def faults() -> Iterator[str]:
    owner = Member.objects.filter(club=OuterRef("id"), role=Member.Role.OWNER)
    for id in Club.objects.filter(~Exists(owner)).values_list("id", flat=True):
        yield f"club {id}: it has no owner"
    for column, most in (("club", MAX_MEMBERS), ("player", MAX_CLUBS)):
        counts = Member.objects.values_list(column).annotate(count=Count("*"))
        for id, count in counts.filter(count__gt=most):
            yield f"{column} {id}: has {count} memberships, and the limit is {most}"
    of_clubs = Game.objects.filter(club__isnull=False).only("id")
    for games in batches([of_clubs], ["id"], _BATCH):
        yield from _game_faults([game.id for game in games])


def _game_faults(ids: list[UUID]) -> Iterator[str]:
    stored = defaultdict(list)
    with snapshot():
        tables = sittings.with_seats(list(Game.objects.filter(id__in=ids)))
        clubs = Club.objects.in_bulk({sitting.game.club for sitting in tables})
        rows = Score.objects.filter(source__in=ids).order_by("seat")
        for source, club, at, *line in rows.values_list("source", "club", "at", *Line._fields):
            stored[source].append((club, at, Line(*line)))
    for sitting in tables:
        game = sitting.game
        if not game.private:
            yield f"game {game.id}: it is a club's, but is not private"
        if game.club in clubs and not _agree(sitting, stored[game.id]):
            yield f"game {game.id}: its club's standings do not hold its result"


def _agree(sitting: Sitting, stored: object) -> bool:
    game = sitting.game
    try:
        result = sitting.state.result if sitting.dealt else None
        lines = settlement.score_lines(sitting, result) if result else []
    except Exception:
        # An edited row can hold anything, and must not stop the audit of the others.
        return False
    return stored == [(game.club, game.finished_at, line) for line in lines]
