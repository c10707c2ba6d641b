"""Input fields and queries that several game routes share."""

from typing import Any, get_args

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.engine import refusals
from games.engine.cards import Card, UnreadableCard, read_cards
from games.engine.deal import MAX_CLIENT_SEED
from games.engine.options import BadOption
from games.engine.rules import Rules
from games.engine.rulesets import rules_for
from games.engine.state import Action
from games.services.practice import LONGEST_TURN_SECONDS
from tienlen_service.plumbing.http.fields import Choice, Input, StrictInteger, Text
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import invalid

RULE_CODES = get_args(refusals.Code)
DAY = 24 * 3600
MAX_STAKE = 1_000_000
DEFAULT_CLOCK = {"turn_seconds": 60, "reserve_seconds": 0, "missed_turns": 3}


@extend_schema_field(
    {"oneOf": [{"type": "array", "items": {"type": "string"}}, {"type": "string"}]}
)
class Cards(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> tuple[Card, ...]:
        listed = isinstance(data, list) and all(isinstance(card, str) for card in data)
        if not (listed or isinstance(data, str)):
            raise ValidationError(say('Give cards like ["9S", "9H"] or "9S 9H".'))
        try:
            return read_cards(data)
        except UnreadableCard as error:
            raise ValidationError(say(error.detail)) from None


class _ClientSeed(Text):
    def to_internal_value(self, data: Any) -> str:
        """As it was sent, if that fits: the client will look for those bytes in the record."""
        composed = super().to_internal_value(data)
        return str(data) if len(data) <= MAX_CLIENT_SEED else composed


def client_seed_field() -> Text:
    about = "Mixed into the shuffle, so that the server alone does not decide the deal."
    return _ClientSeed(max_length=MAX_CLIENT_SEED, default="", allow_blank=True, help_text=about)


def options_field() -> serializers.DictField:
    about = "House rules: each replaces that option of the rule set (see `Rules`)."
    return serializers.DictField(default=dict, help_text=about)


def rules_in(data: dict[str, Any]) -> Rules:
    try:
        return rules_for(data["ruleset"], data.get("options"))
    except BadOption as error:
        raise invalid(["options", error.name], say(error.why), option=error.option[:40]) from None


class ClockTerms(Input):
    turn_seconds = StrictInteger(2, LONGEST_TURN_SECONDS, default=DEFAULT_CLOCK["turn_seconds"])
    reserve_seconds = StrictInteger(0, 60 * DAY, default=DEFAULT_CLOCK["reserve_seconds"])
    missed_turns = StrictInteger(1, 10, default=DEFAULT_CLOCK["missed_turns"])


class AnyMove(Input):
    action = Choice(get_args(Action))
    cards = Cards(required=False, allow_null=True, help_text="For a play.")
    target = StrictInteger(required=False, allow_null=True, help_text="The seat to peek at.")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        data = data | {"cards": data.get("cards") or (), "target": data.get("target")}
        if data["cards"] and data["action"] != "play":
            raise invalid("cards", say("Only a play has cards."))
        if (data["target"] is not None) != (data["action"] == "peek"):
            raise invalid("target", say("A peek needs a target seat, and no other action has one."))
        return data


class InviteQuery(Input):
    invite_code = Text(
        max_length=64, default="", allow_blank=True, help_text="Opens a private game."
    )


class StreamQuery(InviteQuery):
    after_move = serializers.IntegerField(min_value=0, max_value=2**31 - 1, required=False)
