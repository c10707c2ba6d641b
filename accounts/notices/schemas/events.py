"""The events of a player's feed."""

from typing import Annotated, Any
from uuid import UUID

from msgspec import UNSET, Meta, UnsetType
from rest_framework import serializers

from accounts.notices import models
from accounts.schemas.players import Player
from tienlen_service.plumbing.http.answers import Output, Time, about
from tienlen_service.plumbing.http.fields import Input


def cursor_field(help_text: str, **more: Any) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0, max_value=2**63 - 1, required=False, help_text=help_text, **more
    )


class EventsQuery(Input):
    after = cursor_field("The id of the last event that I have; 0 for all.", default=0)
    wait = serializers.IntegerField(
        min_value=0, max_value=30, default=0, help_text="Seconds to wait, if there is none yet."
    )
    limit = serializers.IntegerField(min_value=1, max_value=200, default=50)
    latest = serializers.BooleanField(
        default=False, help_text="Skip all but the last `limit` of them."
    )


class Event(Output):
    """Something that happened to me. It has only the fields that its type needs."""

    id: Annotated[
        int,
        about("Rises with each event of mine. It is below 2^53."),
        Meta(extra_json_schema={"format": "int64"}),
    ]
    type: Annotated[str, about("More types will come: pass over any that you do not know.")]
    at: Time
    game: UUID | UnsetType = UNSET
    tournament: UUID | UnsetType = UNSET
    club: UUID | UnsetType = UNSET
    sheet: UUID | UnsetType = UNSET
    webhook: UUID | UnsetType = UNSET
    player: Annotated[Player, about("Who wrote, invited, declined or offered.")] | UnsetType = UNSET
    message: Annotated[int, about("The id of the message.")] | UnsetType = UNSET


def event_of(id: int, row: models.Event) -> Event:
    optional = ("game", "tournament", "club", "sheet", "webhook", "message")
    player = Player.of(row.player) if row.player else UNSET
    return Event.of(
        row, id=id, player=player, **{name: getattr(row, name) or UNSET for name in optional}
    )
