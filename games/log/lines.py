"""Many sealed records, one a line, made a few at a time."""

import logging
from collections.abc import Iterator, Sequence

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet

from games.log.services import seals
from games.models import Game
from tienlen_service.plumbing.db.keysets import key_of, rows_after
from tienlen_service.plumbing.http.answers import encode

_ORDER = ("finished_at", "id")
# A filter by player sorts all that player's games for each query, so one query finds many.
_IDS_A_QUERY = 2000
_GAMES_A_CHUNK = 20

logger = logging.getLogger(__name__)


def records(finished: QuerySet[Game], *, after: Game | None) -> Iterator[bytes]:
    key = key_of(after, _ORDER) if after else None
    while found := rows_after([finished.only(*_ORDER)], _ORDER, key, _IDS_A_QUERY):
        key = key_of(found[-1], _ORDER)
        for first in range(0, len(found), _GAMES_A_CHUNK):
            ids = [game.id for game in found[first : first + _GAMES_A_CHUNK]]
            yield _lines(list(Game.objects.filter(id__in=ids).order_by(*_ORDER)))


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
