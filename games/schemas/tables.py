"""Request bodies and queries for finding, opening, joining and arranging tables."""

from datetime import datetime, timedelta
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from accounts.schemas.fields import Username
from games.bots.levels import LEVELS
from games.clubs.schemas.defaults import club_field, is_private
from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.engine.rulesets import DEFAULT_RULESET, RULESETS
from games.models import CORRESPONDENCE_SECONDS, Game
from games.schemas.fields import (
    DEFAULT_CLOCK,
    MAX_STAKE,
    ClockTerms,
    client_seed_field,
    options_field,
    rules_in,
)
from games.services.tables import Terms
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.http.fields import (
    Choice,
    DateTime,
    Input,
    Items,
    StrictBoolean,
    StrictInteger,
    Text,
)
from tienlen_service.plumbing.http.paging import PageQuery
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import invalid


def within_60_days(moment: datetime) -> None:
    if not timedelta() < moment - clock.now() <= timedelta(days=60):
        raise ValidationError(say("Give a time within the next 60 days."))


class SharedTerms(Input):
    # Those that a table and a tournament both have.
    ruleset = Choice([*RULESETS], default=DEFAULT_RULESET)
    players = StrictInteger(MIN_SEATS, MAX_SEATS, default=MAX_SEATS, help_text="Seats at a table.")
    clock = ClockTerms(required=False)
    holidays = StrictBoolean(
        required=False,
        help_text="Whether a clock stands still while its player is away. Only, and by default, "
        "where turns last an hour or more.",
    )


def pop_terms(data: dict[str, Any]) -> Terms:
    """Take a table's terms out of validated data."""
    rules, times = rules_in(data), data.pop("clock", DEFAULT_CLOCK)
    data.pop("options", None)
    slow = times["turn_seconds"] >= CORRESPONDENCE_SECONDS
    if (holidays := data.pop("holidays", slow)) and not slow:
        raise invalid("holidays", say("Holidays need turns that last an hour or more."))
    named = {
        key: data.pop(key) for key in ("ruleset", "players", "stake", "private") if key in data
    }
    return Terms(rules=rules, holidays=holidays, **named, **times)


class NewBot(Input):
    level = Choice(LEVELS)


class Invitation(Input):
    username = Username()
    seat = StrictInteger(
        0, MAX_SEATS - 1, required=False, allow_null=True, help_text="A free one; else the first."
    )


class QuickJoin(SharedTerms):
    stake = StrictInteger(0, MAX_STAKE, default=0)
    client_seed = client_seed_field()

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        data["terms"] = pop_terms(data)
        return data


class NewTable(QuickJoin):
    options = options_field()
    bots = Items(Choice(LEVELS), most=MAX_SEATS - 1, default=list)
    invite = Items(Username(), most=MAX_SEATS - 1, default=list, help_text="Usernames.")
    private = StrictBoolean(required=False, help_text="False by default. A club's table always is.")
    club = club_field()
    expires_at = DateTime(
        required=False,
        allow_null=True,
        validators=[within_60_days],
        help_text="Up to 60 days ahead.",
    )

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        return super().validate(data | {"private": is_private(data)})


class GameFilters(Input):
    status = Choice(Game.Status.values, required=False)
    ruleset = Choice([*RULESETS], required=False)
    player = Text(max_length=128, required=False, help_text="A username, or a player's id.")
    series = serializers.UUIDField(required=False)
    club = serializers.UUIDField(required=False)
    since = DateTime(required=False, help_text="Games opened at or after this time.")
    until = DateTime(required=False, help_text="Games opened before this time.")
    finished_since = DateTime(required=False, help_text="Games finished at or after this time.")
    mine = serializers.BooleanField(required=False, help_text="Games that I sit at.")
    invited = serializers.BooleanField(
        required=False, help_text="Open tables with a seat kept for me."
    )


class GamesQuery(GameFilters, PageQuery):
    order = Choice(
        ["created", "finished"],
        required=False,
        help_text="`finished` lists only finished games, the last to finish first.",
    )


class RecordsQuery(GameFilters):
    after = serializers.UUIDField(required=False, help_text="The last game that I already have.")


class Seed(Input):
    client_seed = client_seed_field()


class Join(Seed):
    revision = StrictInteger(
        required=False,
        help_text="For a tournament: that of the terms which I have read, and agree to.",
    )
    invite_code = Text(max_length=64, required=False, allow_blank=True, allow_null=True)
