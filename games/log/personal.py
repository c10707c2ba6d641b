"""An export's short lists: what a player has told the service, apart from games."""

from collections.abc import Callable, Iterator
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
from tienlen_service.plumbing.db.keysets import batches
from tienlen_service.plumbing.http.answers import Output, Time, json_array

_BATCH = 500


class _Block(Output):
    blocked_id: UUID
    created_at: Time


class _Membership(Output):
    club_id: UUID
    name: str
    role: str
    joined_at: Time


class _Friend(Output):
    other_id: UUID
    status: str
    since: Time


class _Rating(Output):
    game: UUID
    at: Time
    rating: int
    change: int


class _Drill(Output):
    game_id: UUID
    move: int
    streak: int
    due_at: Time


class _Holiday(Output):
    began_at: Time
    ends_at: Time


class _Report(Output):
    """Without the quoted message, which is another's, or what the operators made of it."""

    id: UUID
    player_id: UUID
    game: UUID | None
    club: UUID | None
    message: int | None
    reason: str
    created_at: Time


def files(player_id: UUID) -> Iterator[tuple[str, Iterator[bytes]]]:
    """No tokens, webhooks or push subscriptions: a token that may export may not see those."""
    written = Message.objects.filter(player=player_id).select_related("player")
    yield "messages.json", _array(written, ["id"], message_of)
    blocks = Block.objects.filter(player=player_id)
    yield "blocks.json", _array(blocks, ["created_at", "id"], _Block.of)
    clubs = Member.objects.filter(player=player_id).annotate(name=F("club__name"))
    yield "clubs.json", _array(clubs, ["id"], _Membership.of)
    friends = Friendship.objects.filter(player=player_id)
    yield "friends.json", _array(friends, ["since", "id"], _Friend.of)
    ratings = RatingStep.objects.filter(player=player_id)
    yield "ratings.json", _array(ratings, ["number"], _Rating.of)
    drills = Drill.objects.filter(player=player_id).defer("grades")
    yield "drills.json", _array(drills, ["game_id", "move"], _Drill.of)
    # One at a time, as a sheet may hold hundreds of hands.
    kept = batches(sheets.own(player_id), ["created_at", "id"], 1)
    yield "sheets.json", json_array(map(sheet_of, batch) for batch in kept)
    holidays = Holiday.objects.filter(player=player_id)
    yield "holidays.json", _array(holidays, ["began_at", "id"], _Holiday.of)
    reports = Report.objects.filter(reporter=player_id)
    yield "reports.json", _array(reports, ["created_at", "id"], _Report.of)


def _array(rows: QuerySet[Any], order: list[str], show: Callable[[Any], Output]) -> Iterator[bytes]:
    return json_array(map(show, batch) for batch in batches([rows], order, _BATCH))
