"""An export's short lists: what a player has told the service, apart from games."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet

from accounts.friends.models import Friendship
from accounts.moderation.models import Block, Report
from accounts.ratings.models import RatingStep
from games.clubs.models import Member
from games.holidays.models import Holiday
from games.review.models import Drill
from games.sheets.schemas.outputs import sheet_of
from games.sheets.services import access as sheets
from games.talk.models import Message
from games.talk.schemas import message_of
from tienlen_service.plumbing.clock import rfc3339
from tienlen_service.plumbing.db.keysets import batches
from tienlen_service.plumbing.http.answers import json_array

_BATCH = 500


def files(player_id: UUID) -> Iterator[tuple[str, Iterator[bytes]]]:
    """No tokens, webhooks or push subscriptions: a token that may export may not see those."""
    written = Message.objects.filter(player=player_id).select_related("player")
    said = batches([written], ["id"], _BATCH)
    yield "messages.json", json_array(map(message_of, batch) for batch in said)
    blocks = Block.objects.filter(player=player_id)
    yield "blocks.json", _array(blocks, "blocked_id", "created_at", by=["created_at", "id"])
    clubs = Member.objects.filter(player=player_id).annotate(name=F("club__name"))
    yield "clubs.json", _array(clubs, "club_id", "name", "role", "joined_at", by=["id"])
    friends = Friendship.objects.filter(player=player_id)
    yield "friends.json", _array(friends, "other_id", "status", "since", by=["since", "id"])
    ratings = RatingStep.objects.filter(player=player_id)
    yield "ratings.json", _array(ratings, "game", "at", "rating", "change", by=["number"])
    drills = Drill.objects.filter(player=player_id).defer("grades")
    columns = ["game_id", "move", "streak", "due_at"]
    yield "drills.json", _array(drills, *columns, by=["game_id", "move"])
    # One at a time, as a sheet may hold hundreds of hands.
    kept = batches(sheets.own(player_id), ["created_at", "id"], 1)
    yield "sheets.json", json_array(map(sheet_of, batch) for batch in kept)
    holidays = Holiday.objects.filter(player=player_id)
    yield "holidays.json", _array(holidays, "began_at", "ends_at", by=["began_at", "id"])
    reports = Report.objects.filter(reporter=player_id)
    # Without the quoted message, which is another's, or what the operators made of it.
    columns = ["id", "player_id", "game", "club", "message", "reason", "created_at"]
    yield "reports.json", _array(reports, *columns, by=["created_at", "id"])


def _array(rows: QuerySet[Any], *columns: str, by: list[str]) -> Iterator[bytes]:
    """These columns of each row, as JSON. `by` is the order."""

    def show(row: object) -> dict[str, object]:
        values = {name: getattr(row, name) for name in columns}
        return {name: rfc3339(v) if isinstance(v, datetime) else v for name, v in values.items()}

    return json_array(map(show, batch) for batch in batches([rows], by, _BATCH))
