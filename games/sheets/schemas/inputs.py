"""A new sheet, a hand, and the queries for sheets."""

from typing import Any, get_args

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from accounts.schemas.fields import Username
from games.clubs.schemas.defaults import club_field
from games.engine.cards import NAMES
from games.engine.rules import LARGEST_HAND, MAX_SEATS, MIN_SEATS, InstantWin
from games.engine.rulesets import DEFAULT_RULESET, RULESETS
from games.engine.shapes import BOMB_SHAPES, PAIR_RUNS, QUAD
from games.schemas.fields import MAX_STAKE, Cards, options_field, rules_in
from games.sheets.descriptions import Description
from tienlen_service.plumbing.http.fields import (
    Choice,
    FreeText,
    Input,
    Items,
    StrictBoolean,
    StrictInteger,
)
from tienlen_service.plumbing.http.paging import PageQuery
from tienlen_service.plumbing.language import say

# Each chop takes a bomb of at least four cards.
_MOST_CHOPS = len(NAMES) // 4
_PRICED_SHAPES = [shape.name for shape in (QUAD, *PAIR_RUNS)]


class NewSheetPlayer(Input):
    """Either a name, or the username of a member of the sheet's club."""

    name = FreeText(max_length=40, required=False)
    username = Username(required=False)

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if len(data) != 1:
            raise ValidationError({"body": say("Give either a name or a username.")})
        return data


class NewSheet(Input):
    players = Items(NewSheetPlayer(), least=MIN_SEATS, most=MAX_SEATS, help_text="By seat.")
    ruleset = Choice([*RULESETS], default=DEFAULT_RULESET)
    options = options_field()
    stake = StrictInteger(0, MAX_STAKE, default=1, help_text="Multiplies stakes into amounts.")
    club = club_field()

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        kept = {name: data.get(name) for name in ("players", "ruleset", "stake", "club")}
        return kept | {"rules": rules_in(data)}


class SheetChange(Input):
    new_invite_code = StrictBoolean(default=False, help_text="Voids the old link.")


class _Written(Cards):
    """Cards by their standard names, such as `10H`, however they were typed."""

    def to_internal_value(self, data: Any) -> Any:
        cards = super().to_internal_value(data)
        if len(set(cards)) < len(cards):
            raise ValidationError(say("A card is given twice."))
        return [NAMES[card] for card in cards]


class _Counted(Input):
    count = StrictInteger(0, LARGEST_HAND, required=False, allow_null=True)
    cards = _Written(required=False)
    bombs = Items(Choice(_PRICED_SHAPES), most=4, required=False)


_LIST = {"type": "array", "items": {"type": "string"}}
_COUNTED = {
    "type": "object",
    "properties": {
        "count": {"type": "integer", "description": "Needed where each card costs a stake."},
        "cards": _LIST | {"description": "Only those that cost extra."},
        "bombs": {
            "type": "array",
            "items": {"enum": _PRICED_SHAPES},
            "description": "In place of a bomb's cards.",
        },
    },
}


@extend_schema_field({"oneOf": [_LIST, {"type": "string"}, _COUNTED, {"type": "null"}]})
class _Left(serializers.Field[Any, Any, Any, Any]):
    def run_validation(self, data: Any = None) -> Any:
        if data is None or isinstance(data, dict):
            return _Counted().run_validation(data or {})
        cards = _Written().run_validation(data)
        return {"count": len(cards), "cards": cards}


class NewChopPlay(Input):
    seat = StrictInteger(0, MAX_SEATS - 1)
    cards = _Written(required=False)
    shape = Choice(
        [shape.name for shape in BOMB_SHAPES],
        required=False,
        allow_null=True,
        help_text="In place of a bomb's cards. A trick's last bomb needs neither.",
    )
    out = StrictBoolean(default=False, help_text="Whether this play emptied its hand.")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if data.get("cards") and data.get("shape"):
            raise ValidationError({"body": say("Give either the cards or the shape.")})
        return data


class NewHand(Input):
    places = Items(
        StrictInteger(1, MAX_SEATS), least=MIN_SEATS, most=MAX_SEATS, help_text="By seat, from 1."
    )
    left = Items(_Left(), most=MAX_SEATS, required=False, help_text="By seat: what it still held.")
    frozen = Items(StrictInteger(0, MAX_SEATS - 1), most=MAX_SEATS, required=False)
    chops = Items(
        Items(NewChopPlay(), least=2, most=_MOST_CHOPS + 1),
        most=_MOST_CHOPS,
        required=False,
        help_text="For each trick with a chop, its plays from the first that was chopped.",
    )
    instant_win = Choice(get_args(InstantWin), required=False, allow_null=True)
    last_play = _Written(
        required=False, allow_null=True, help_text="What the winner went out with."
    )
    covered_by = StrictInteger(0, MAX_SEATS - 1, required=False, allow_null=True)

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        given = {name: value for name, value in data.items() if value is not None}
        return {"described": msgspec.convert(given, Description)}


class SheetsQuery(PageQuery):
    club = serializers.UUIDField(required=False, help_text="All of a club's, in place of my own.")
