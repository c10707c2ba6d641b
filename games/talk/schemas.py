"""Messages, as requests, answers, streams and exports have them."""

from collections.abc import Iterator
from typing import Annotated
from uuid import UUID

from django.dispatch import receiver
from rest_framework import serializers

from accounts.schemas.players import Player
from games.schemas.talk import Said, listening
from games.services.sittings import Sitting
from games.talk import models, services
from tienlen_service.plumbing.db.keysets import rows_after
from tienlen_service.plumbing.http.answers import Output, Time, about, encode
from tienlen_service.plumbing.http.fields import FreeText, Input
from tienlen_service.plumbing.http.paging import PageQuery
from tienlen_service.plumbing.live.changes import Topic

BATCH = 200


class Message(Output):
    id: Annotated[int, about("Rises with each message of a series, though not by one.")]
    game: Annotated[UUID, about("The game of the series in which it was written.")]
    player: Player
    text: Annotated[str, about("Plain text, never markup.")]
    at: Time


def message_of(row: models.Message) -> Message:
    return Message.of(row, game=row.game_id, player=Player.of(row.player))


@receiver(listening)
def _for_stream(sitting: Sitting, viewer: UUID, after: int, **_: object) -> Said:
    series = sitting.game.series
    version = services.version_of(series)
    rows = services.heard_by(viewer, series, after).order_by("id")
    # The stream of a game that has ended is not called again.
    messages = [message_of(row) for row in (rows if sitting.game.has_ended else rows[:BATCH])]
    # After a full batch the version is given as out of date, which brings the next one.
    seen = {Topic.of(models.Talk, series): version - 1 if len(messages) == BATCH else version}
    return Said(messages, messages[-1].id if messages else after, seen)


def exported(player_id: UUID) -> Iterator[bytes]:
    """What the player wrote, oldest first, as a JSON array with a batch in memory at a time."""
    mine = [models.Message.objects.filter(player_id=player_id).select_related("player")]
    last = None
    yield b"["
    while rows := rows_after(mine, ["id"], last, BATCH):
        yield (b",\n" if last else b"") + b",\n".join(encode(message_of(row)) for row in rows)
        last = [rows[-1].id]
    yield b"]\n"


MAX_LENGTH = 500


class NewMessage(Input):
    text = FreeText(max_length=MAX_LENGTH, multiline=True)


class MessagesQuery(PageQuery):
    after_message = serializers.IntegerField(min_value=0, max_value=2**63 - 1, default=0)
    wait = serializers.IntegerField(
        min_value=0, max_value=30, default=0, help_text="Seconds to wait, if there is none yet."
    )
