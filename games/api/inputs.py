"""What the game routes take."""

import math
from datetime import datetime, timedelta
from typing import Any, get_args

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from accounts.api.inputs import Username
from games.bots.levels import LEVELS
from games.engine.cards import Card, UnreadableCard, read_cards
from games.engine.deal import MAX_CLIENT_SEED
from games.engine.options import BadOption
from games.engine.rules import LARGEST_HAND, MAX_SEATS, MIN_SEATS, Rules
from games.engine.rulesets import DEFAULT_RULESET, RULESETS, rules_for
from games.engine.state import Action
from games.models import Game
from games.services.tables import Terms
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.fields import Choice, Flag, Input, Items, Moment, Text, Whole
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.paging import PageQuery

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
            raise ValidationError(
                say(
                    'Give cards like ["9S", "9H"] or "9S 9H".',
                    'Hãy ghi như ["9S", "9H"] hoặc "9S 9H".',
                )
            )
        try:
            return read_cards(data)
        except UnreadableCard as error:
            raise ValidationError(say(*error.detail)) from None


def _client_seed() -> Text:
    about = "Mixed into the shuffle, so that the server alone does not decide the deal."
    return Text(max_length=MAX_CLIENT_SEED, default="", allow_blank=True, help_text=about)


def _invite_code() -> Text:
    return Text(max_length=64, default="", allow_blank=True, help_text="Opens a private game.")


def _options() -> serializers.DictField:
    about = "House rules: each replaces that option of the rule set (see `Rules`)."
    return serializers.DictField(default=dict, help_text=about)


def _rules(data: dict[str, Any]) -> Rules:
    try:
        return rules_for(data["ruleset"], data.get("options"))
    except BadOption as error:
        raise ValidationError({"options": [say(*error.detail)]}) from None


def _field_error(field: str, en: str, vi: str) -> ValidationError:
    return ValidationError({field: [say(en, vi)]})


class ClockTerms(Input):
    turn_seconds = Whole(2, 14 * DAY, default=DEFAULT_CLOCK["turn_seconds"])
    reserve_seconds = Whole(0, 60 * DAY, default=DEFAULT_CLOCK["reserve_seconds"])
    missed_turns = Whole(1, 10, default=DEFAULT_CLOCK["missed_turns"])


class QuickJoin(Input):
    ruleset = Choice([*RULESETS], default=DEFAULT_RULESET)
    players = Whole(MIN_SEATS, MAX_SEATS, default=MAX_SEATS)
    stake = Whole(0, MAX_STAKE, default=0)
    clock = ClockTerms(required=False)
    client_seed = _client_seed()

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        rules = _rules(data)
        data.pop("options", None)
        named = {
            key: data.pop(key) for key in ("ruleset", "players", "stake", "private") if key in data
        }
        terms = Terms(rules=rules, **named, **data.pop("clock", DEFAULT_CLOCK))
        return data | {"terms": terms}


class NewTable(QuickJoin):
    options = _options()
    bots = Items(Choice(LEVELS), most=MAX_SEATS - 1, default=list)
    invite = Items(Username(), most=MAX_SEATS - 1, default=list, help_text="Usernames.")
    private = Flag(default=False)
    expires_at = Moment(required=False, allow_null=True, help_text="Up to 60 days ahead.")

    def validate_expires_at(self, moment: datetime | None) -> datetime | None:
        if moment and not timedelta() < moment - clock.now() <= timedelta(days=60):
            raise ValidationError(
                say("Give a time within the next 60 days.", "Cần thời điểm trong 60 ngày tới.")
            )
        return moment


class Seed(Input):
    client_seed = _client_seed()


class Join(Seed):
    invite_code = Text(max_length=64, required=False, allow_blank=True, allow_null=True)


class NewBot(Input):
    level = Choice(LEVELS)


class AnyMove(Input):
    action = Choice(get_args(Action))
    cards = Cards(required=False, allow_null=True, help_text="For a play.")
    target = Whole(required=False, allow_null=True, help_text="The seat to peek at.")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        data = data | {"cards": data.get("cards") or (), "target": data.get("target")}
        if data["cards"] and data["action"] != "play":
            raise _field_error("cards", "Only a play has cards.", "Chỉ nước đánh mới có bài.")
        if (data["target"] is not None) != (data["action"] == "peek"):
            raise _field_error(
                "target",
                "A peek needs a target seat, and no other action has one.",
                "Xem trộm thì cần ghế mục tiêu; các nước khác thì không.",
            )
        return data


class NewMove(AnyMove):
    version = Whole(required=False, allow_null=True, help_text="Refuse if the game has moved on.")


class NewOrders(Input):
    auto_pass = Flag(default=False, help_text="Pass whenever I have no legal play.")
    trick = Whole(default=None, allow_null=True, help_text="The present trick.")
    pass_trick = Flag(default=False, help_text="Pass until the trick ends.")
    play = Cards(default=None, allow_null=True, help_text="Play these at my next turn, if legal.")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if data["trick"] is None and (data["pass_trick"] or data["play"] is not None):
            raise _field_error(
                "trick",
                "`play` and `pass_trick` need the present trick's number.",
                "`play` và `pass_trick` cần số của vòng hiện tại.",
            )
        return data


class SeatMove(AnyMove):
    seat = Whole(0, MAX_SEATS - 1)


class Position(Input):
    ruleset = Choice([*RULESETS], default=DEFAULT_RULESET)
    options = _options()
    stake = Whole(0, MAX_STAKE, default=1)
    hands = Items(Cards(), least=MIN_SEATS, most=MAX_SEATS)
    opener = Whole(0, MAX_SEATS - 1, default=None, allow_null=True, help_text="Leads anything.")
    moves = Items(SeatMove(), most=1000, default=list)

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        hands = data["hands"]
        if not all(1 <= len(hand) <= LARGEST_HAND for hand in hands):
            raise _field_error("hands", "A hand has 1 to 18 cards.", "Mỗi tay có từ 1 đến 18 lá.")
        if len(set().union(*hands)) != sum(map(len, hands)):
            raise _field_error("hands", "A card is given twice.", "Có lá bài bị ghi hai lần.")
        named = [("opener", data["opener"])]
        named += [("moves", move[key]) for move in data["moves"] for key in ("seat", "target")]
        for field, seat in named:
            if seat is not None and seat >= len(hands):
                raise _field_error(field, f"There is no seat {seat}.", f"Không có ghế {seat}.")
        return data | {"rules": _rules(data)}


class InviteQuery(Input):
    invite_code = _invite_code()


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
            raise _field_error("wait", "Give a number of seconds.", "Cần số giây.")
        if data["wait"] and "after_version" not in data:
            raise _field_error("after_version", "`wait` needs this.", "`wait` cần có trường này.")
        return data


class StreamQuery(InviteQuery):
    after_move = serializers.IntegerField(min_value=0, max_value=2**31 - 1, required=False)


class MovesQuery(StreamQuery, PageQuery):
    pass


class GamesQuery(PageQuery):
    status = Choice(Game.Status.values, required=False)
    ruleset = Choice([*RULESETS], required=False)
    player = Text(max_length=128, required=False, help_text="A username, or a player's id.")
    series = serializers.UUIDField(required=False)
    mine = serializers.BooleanField(required=False, help_text="Games that I sit at.")
    invited = serializers.BooleanField(
        required=False, help_text="Open tables with a seat kept for me."
    )
