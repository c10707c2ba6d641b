"""Request bodies and queries for finding, opening and running tournaments."""

from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.fields import empty

from accounts.models import Player
from accounts.schemas.fields import Username
from games.bots.levels import LEVELS
from games.clubs.schemas.defaults import club_field, is_private
from games.proof.tournaments.standings import (
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    MOST_GAMES_A_ROUND,
    MOST_ROUNDS,
)
from games.schemas.fields import MAX_STAKE, options_field
from games.schemas.tables import SharedTerms, pop_terms
from games.tournaments import models
from games.tournaments.schemas.times import (
    NewRepeat,
    OrganisersZone,
    WallTime,
    start_in,
    weekly_from,
)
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
from tienlen_service.plumbing.problems import Problem, invalid


class TableTerms(SharedTerms):
    options = options_field()


class _Settings(Input):
    # What a tournament is opened with, and what a change may give anew.
    name = FreeText(max_length=80)
    description = FreeText(max_length=2000, multiline=True, allow_blank=True, default="")
    terms = TableTerms(required=False, help_text="Needed, unless a club gives them.")
    rounds = StrictInteger(1, MOST_ROUNDS)
    games_per_round = StrictInteger(1, MOST_GAMES_A_ROUND, default=1)
    entry_fee = StrictInteger(0, MAX_STAKE, default=0)
    prizes = Items(
        StrictInteger(1, 100),
        least=1,
        most=100,
        default=[50, 30, 20],
        help_text="Percentages by rank, which sum to 100.",
    )
    private = StrictBoolean(required=False, help_text="False by default. A club's always is.")
    starts_at = WallTime(
        required=False,
        allow_null=True,
        help_text="Up to 60 days ahead. Without it, the organiser starts it.",
    )
    time_zone = OrganisersZone(required=False)
    repeat = NewRepeat(required=False, allow_null=True)
    max_players = StrictInteger(FEWEST_ENTRANTS, MOST_ENTRANTS, default=MOST_ENTRANTS)
    late_entry = StrictBoolean(
        default=False, help_text="Whether it takes entries in the first half of its rounds."
    )
    bot = Choice(
        LEVELS,
        default="medium",
        allow_null=True,
        help_text="The level that fills short tables. With null, they play short.",
    )

    def validate_prizes(self, prizes: list[int]) -> list[int]:
        if sum(prizes) != 100:
            raise ValidationError(say("These sum to {sum}, not 100.", sum=sum(prizes)))
        return prizes


class NewTournament(_Settings):
    club = club_field()


class TournamentChanges(_Settings):
    """Only what is given changes, within `terms` too."""

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for field in fields.values():
            field.required, field.default = False, empty
        return fields


def columns_of(
    body: dict[str, Any], organiser: Player, old: models.Tournament | None = None
) -> dict[str, Any]:
    """The model's columns for a validated body, which opens a tournament or changes `old`."""
    columns = dict(body)
    zone = columns.pop("time_zone", None)
    if "private" in body or not old:
        columns["private"] = is_private({"club": old and old.club} | body)
    if "terms" in body:
        columns |= _table_columns(columns.pop("terms"))
    elif not old:
        raise invalid("terms", say("This field is required."))
    typed = body.get("starts_at")
    if "starts_at" in body:
        columns["starts_at"] = start_in(typed, zone or "UTC")
    start = columns.get("starts_at", old and old.starts_at)
    if repeat := body.get("repeat"):
        before = old and old.weekly
        zone = zone or (before or organiser).time_zone
        weekly = weekly_from(repeat, typed=typed, start=start, zone=zone)
        # A new end must not make a habit of a start that was moved for one week.
        if before and not typed and zone == before.time_zone:
            weekly = before._replace(until=weekly.until)
        columns["repeat"] = weekly._asdict()
    elif start is None and columns.get("repeat", old and old.repeat):
        raise invalid("starts_at", say("A weekly event needs a start time."))
    return columns


def _table_columns(given: dict[str, Any]) -> dict[str, Any]:
    try:
        columns = pop_terms(given | {"stake": 0}).as_columns()
    except Problem as problem:
        raise problem.within("terms") from None
    return {name: value for name, value in columns.items() if name not in ("stake", "private")}


class TournamentsQuery(PageQuery):
    status = Choice(models.Status.values, required=False)
    club = serializers.UUIDField(required=False)
    mine = serializers.BooleanField(
        required=False, help_text="Those that I organise, have entered, or have an offer in."
    )


class Substitution(Input):
    player = Username(help_text="The entrant's username or id.")
    substitute = Username(help_text="A username or id.")
