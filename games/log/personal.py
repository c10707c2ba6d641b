"""An export's short lists: what a player has told the service, apart from games and talk."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from accounts.moderation.models import Block, Report
from games.holidays.models import Holiday
from tienlen_service.plumbing.db.keysets import batches
from tienlen_service.plumbing.http.answers import Output, Time, encode

_BATCH = 500


class _Block(Output):
    blocked_id: UUID
    created_at: Time


class _Holiday(Output):
    began_at: Time
    ends_at: Time


class _Report(Output):
    """Without the quoted message, which is another's, or what the operators made of it."""

    id: UUID
    player_id: UUID
    game: UUID | None
    message: int | None
    reason: str
    created_at: Time


def files(player_id: UUID) -> Iterator[tuple[str, Iterator[bytes]]]:
    """No tokens, webhooks or push subscriptions: a token that may export may not see those."""
    yield "blocks.json", _array(Block.objects.filter(player=player_id), "created_at", _Block)
    yield "holidays.json", _array(Holiday.objects.filter(player=player_id), "began_at", _Holiday)
    yield "reports.json", _array(Report.objects.filter(reporter=player_id), "created_at", _Report)


def _array(rows: QuerySet[Any], time: str, shown: type[Output]) -> Iterator[bytes]:
    yield b"["
    for number, batch in enumerate(batches([rows], [time, "id"], _BATCH)):
        yield (b",\n" if number else b"") + b",\n".join(encode(shown.of(row)) for row in batch)
    yield b"]\n"
