"""Many sealed records, one a line, made a few at a time."""

import logging
from collections.abc import Iterator, Sequence
from itertools import chain

from django.db import InterfaceError, OperationalError
from django.db.models import Exists, OuterRef, QuerySet

from games.log.models import Entry
from games.log.services import seals
from games.models import Game
from tienlen_service.plumbing.db.keysets import batches
from tienlen_service.plumbing.db.sweeping import BATCH
from tienlen_service.plumbing.http.answers import encode

_IDS_A_QUERY = 2000
_GAMES_A_CHUNK = 20
_FEW = 20_000
"""Up to this many games are looked up in the log and sorted. For more, the log is read through."""

logger = logging.getLogger(__name__)


def index_of(finished: Game) -> int | None:
    """In the log, where it is entered now if need be. None if it cannot be read."""
    if not finished.logged:
        seals.enter([finished])
    return Entry.objects.filter(game=finished.id).values_list("index", flat=True).first()


def records(finished: QuerySet[Game], *, after: int) -> Iterator[bytes]:
    """Those past an index of the log, in its order.

    A game can commit after one that finished later, so resuming by time could skip it. The log
    grows only at its end.
    """
    entries = _entries_of(finished).order_by("index").values_list("index", "game")
    unlogged = finished.filter(status=Game.Status.FINISHED, logged=False)
    # The sweep may take some meanwhile, so the log is read once more after the last batch.
    for waiting in chain(batches([unlogged], ["finished_at", "id"], BATCH), [[]]):
        if waiting:
            seals.enter(waiting)
        while found := list(entries.filter(index__gt=after)[:_IDS_A_QUERY]):
            after = found[-1][0]
            for first in range(0, len(found), _GAMES_A_CHUNK):
                ids = [id for _, id in found[first : first + _GAMES_A_CHUNK]]
                games = Game.objects.in_bulk(ids)
                yield _lines([games[id] for id in ids])


def _entries_of(games: QuerySet[Game]) -> QuerySet[Entry]:
    if games[_FEW:].exists():
        return Entry.objects.filter(Exists(games.filter(id=OuterRef("game"))))
    return Entry.objects.filter(game__in=games.values("id"))


def _lines(games: Sequence[Game]) -> bytes:
    """A game that cannot be read is left out, and holds up no other."""
    try:
        return b"".join(encode(record) + b"\n" for record in seals.sealed_records(games))
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        if len(games) > 1:
            return b"".join(_lines([game]) for game in games)
        logger.error("Game %s cannot be read: %s", games[0].id, type(error).__name__)
        return b""
