"""What finding, opening and running a tournament take."""

from datetime import datetime, timedelta
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from accounts.schemas.fields import Username
from games.bots.levels import LEVELS
from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.engine.rulesets import DEFAULT_RULESET, RULESETS
from games.proof.tournaments.standings import (
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    MOST_GAMES_A_ROUND,
    MOST_ROUNDS,
)
from games.schemas.fields import (
    DEFAULT_CLOCK,
    MAX_STAKE,
    ClockTerms,
    options_field,
    rules_in,
)
from games.schemas.tables import holidays_field, holidays_term
from games.services.tables import Terms
from games.tournaments import models
from games.tournaments.services.organising import (
    USUAL_PRIZES,
)
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.http.fields import (
    Choice,
    DateTime,
    FreeText,
    Input,
    Items,
    StrictBoolean,
    StrictInteger,
)
from tienlen_service.plumbing.http.paging import PageQuery
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, invalid_fields


class TableTerms(Input):
    ruleset = Choice([*RULESETS], default=DEFAULT_RULESET)
    options = options_field()
    players = StrictInteger(MIN_SEATS, MAX_SEATS, default=MAX_SEATS, help_text="Seats at a table.")
    clock = ClockTerms(required=False)
    holidays = holidays_field()


class NewTournament(Input):
    name = FreeText(max_length=80)
    terms = TableTerms()
    rounds = StrictInteger(1, MOST_ROUNDS)
    games_per_round = StrictInteger(1, MOST_GAMES_A_ROUND, default=1)
    entry_fee = StrictInteger(0, MAX_STAKE, default=0)
    prizes = Items(
        StrictInteger(1, 100),
        least=1,
        most=100,
        default=[*USUAL_PRIZES],
        help_text="Percentages by rank, which sum to 100.",
    )
    private = StrictBoolean(default=False)
    starts_at = DateTime(
        required=False,
        allow_null=True,
        help_text="Up to 60 days ahead. Without it, the organiser starts it.",
    )
    max_players = StrictInteger(FEWEST_ENTRANTS, MOST_ENTRANTS, default=MOST_ENTRANTS)
    bot = Choice(LEVELS, default="medium", help_text="The level that fills short tables.")

    def validate_prizes(self, prizes: list[int]) -> list[int]:
        if sum(prizes) != 100:
            raise ValidationError(say("These sum to {sum}, not 100.", sum=sum(prizes)))
        return prizes

    def validate_starts_at(self, moment: datetime | None) -> datetime | None:
        if moment and not timedelta() < moment - clock.now() <= timedelta(days=60):
            raise ValidationError(say("Give a time within the next 60 days."))
        return moment

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        try:
            terms = _terms(data["terms"], private=data.pop("private"))
        except Problem as problem:
            errors = problem.extra.pop("errors")
            messages = [f"{field}: {why}" for field in errors for why in errors[field]]
            raise invalid_fields({"terms": messages}, **problem.extra) from None
        return data | {"terms": terms}


def _terms(given: dict[str, Any], *, private: bool) -> Terms:
    timing = given.get("clock", DEFAULT_CLOCK)
    return Terms(
        ruleset=given["ruleset"],
        rules=rules_in(given),
        players=given["players"],
        stake=0,
        private=private,
        holidays=holidays_term(given.get("holidays"), timing["turn_seconds"]),
        **timing,
    )


class TournamentsQuery(PageQuery):
    status = Choice(models.Status.values, required=False)
    mine = serializers.BooleanField(
        required=False, help_text="Those that I organise, have entered, or have an offer in."
    )


class Substitution(Input):
    player = Username(help_text="The entrant's username or id.")
    substitute = Username(help_text="A username or id.")
