"""Moves, orders, hints and rulings, and the queries that follow a game."""

import math
from typing import Annotated, Any, TypeAlias

from rest_framework import serializers

from accounts.notices.schemas.events import cursor_field
from games.engine.notation import CardsJson
from games.engine.state import Action
from games.schemas.fields import AnyMove, Cards, InviteQuery, StreamQuery
from tienlen_service.plumbing.http.answers import Output, about
from tienlen_service.plumbing.http.fields import Input, StrictBoolean, StrictInteger
from tienlen_service.plumbing.http.paging import PageQuery
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import invalid


class MovesQuery(StreamQuery, PageQuery):
    pass


class NewMove(AnyMove):
    version = StrictInteger(
        required=False, allow_null=True, help_text="Refuse if the game has moved on."
    )


class NewOrders(Input):
    auto_pass = StrictBoolean(default=False, help_text="Pass whenever I have no legal play.")
    trick = StrictInteger(default=None, allow_null=True, help_text="The present trick.")
    pass_trick = StrictBoolean(default=False, help_text="Pass until the trick ends.")
    play = Cards(default=None, allow_null=True, help_text="Play these at my next turn, if legal.")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if data["trick"] is None and (data["pass_trick"] or data["play"] is not None):
            raise invalid("trick", say("`play` and `pass_trick` need the present trick's number."))
        return data


class Hint(Output):
    """It can be submitted as it is."""

    action: Action
    cards: CardsJson
    target: int | None
    version: int


class RulingQuery(InviteQuery):
    cards = Cards(default=(), help_text="Split by commas. With none: why can I play nothing?")


class PlayRuling(Output):
    legal: bool
    code: Annotated[str | None, about("The code that the play would be refused with.")]
    detail: str | None


Events: TypeAlias = Annotated[Any, about("Server-sent events, whose `data` is JSON.")]


class GameQuery(InviteQuery):
    after_version = serializers.IntegerField(min_value=0, max_value=2**31 - 1, required=False)
    wait = serializers.FloatField(
        min_value=0,
        max_value=30,
        default=0,
        help_text="Seconds to wait for the version to rise above `after_version`.",
    )

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if math.isnan(data["wait"]):
            raise invalid("wait", say("Give a number of seconds."))
        if data["wait"] and "after_version" not in data:
            raise invalid("after_version", say("`wait` needs this."))
        return data


class GameStreamQuery(StreamQuery):
    after_message = serializers.IntegerField(
        min_value=0,
        max_value=2**63 - 1,
        required=False,
        help_text="Also send `event: message` for each message after this id; 0 for all.",
    )


class MyStreamQuery(Input):
    after_event = cursor_field("Also send `event: notice` for each event after this id; 0 for all.")
    except_game = serializers.UUIDField(
        required=False, help_text="Leave out a game that I follow on its own stream."
    )
