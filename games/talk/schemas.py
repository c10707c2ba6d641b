"""Chat messages in requests, answers and streams."""

from typing import Annotated, NamedTuple
from uuid import UUID

from rest_framework import serializers

from accounts.schemas.players import Player
from games.services.sittings import Sitting
from games.talk import models, services
from tienlen_service.plumbing.http.answers import Output, Time, about
from tienlen_service.plumbing.http.fields import FreeText, Input
from tienlen_service.plumbing.http.paging import PageQuery
from tienlen_service.plumbing.live.hints import Topic

BATCH = 200


class Message(Output):
    id: Annotated[int, about("Rises with each message of a series, though not by one.")]
    game: Annotated[UUID, about("The game of the series in which it was written.")]
    player: Player
    text: Annotated[str, about("Plain text, never markup.")]
    at: Time


def message_of(row: models.Message) -> Message:
    return Message.of(row, game=row.game_id, player=Player.of(row.player))


class Said(NamedTuple):
    """A stream's share of the talk."""

    messages: list[Message]
    last: int
    """The id to ask after next time."""
    seen: dict[Topic, int]
    """Ask again when one of these is out of date."""


def said_after(sitting: Sitting, viewer: UUID | None, after: int | None) -> Said:
    """One who has not asked, or does not sit at the table, gets nothing and costs no query."""
    if after is None or viewer is None or all(player.id != viewer for player in sitting.sitters):
        return Said([], after or 0, {})
    series = sitting.game.series
    version = services.version_of(series)
    rows = services.heard_by(viewer, series, after).order_by("id")
    # The stream of a game that has ended is not called again.
    messages = [message_of(row) for row in (rows if sitting.game.has_ended else rows[:BATCH])]
    # After a full batch the version is given as out of date, which brings the next one.
    seen = {Topic.of(models.Talk, series): version - 1 if len(messages) == BATCH else version}
    return Said(messages, messages[-1].id if messages else after, seen)


MAX_LENGTH = 500


class NewMessage(Input):
    text = FreeText(max_length=MAX_LENGTH, multiline=True)


class MessagesQuery(PageQuery):
    after_message = serializers.IntegerField(min_value=0, max_value=2**63 - 1, default=0)
    wait = serializers.IntegerField(
        min_value=0, max_value=30, default=0, help_text="Seconds to wait, if there is none yet."
    )
