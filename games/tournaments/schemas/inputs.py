"""Request bodies and queries for finding, opening and running tournaments."""

from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from accounts.schemas.fields import Username
from games.bots.levels import LEVELS
from games.proof.tournaments.standings import (
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    MOST_GAMES_A_ROUND,
    MOST_ROUNDS,
)
from games.schemas.fields import MAX_STAKE, options_field
from games.schemas.tables import SharedTerms, pop_terms, within_60_days
from games.tournaments import models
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
from tienlen_service.plumbing.problems import Problem


class TableTerms(SharedTerms):
    options = options_field()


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
        default=[50, 30, 20],
        help_text="Percentages by rank, which sum to 100.",
    )
    private = StrictBoolean(default=False)
    starts_at = DateTime(
        required=False,
        allow_null=True,
        validators=[within_60_days],
        help_text="Up to 60 days ahead. Without it, the organiser starts it.",
    )
    max_players = StrictInteger(FEWEST_ENTRANTS, MOST_ENTRANTS, default=MOST_ENTRANTS)
    bot = Choice(LEVELS, default="medium", help_text="The level that fills short tables.")

    def validate_prizes(self, prizes: list[int]) -> list[int]:
        if sum(prizes) != 100:
            raise ValidationError(say("These sum to {sum}, not 100.", sum=sum(prizes)))
        return prizes

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        try:
            terms = pop_terms(data["terms"] | {"stake": 0, "private": data.pop("private")})
        except Problem as problem:
            raise problem.within("terms") from None
        return data | {"terms": terms}


class TournamentsQuery(PageQuery):
    status = Choice(models.Status.values, required=False)
    mine = serializers.BooleanField(
        required=False, help_text="Those that I organise, have entered, or have an offer in."
    )


class Substitution(Input):
    player = Username(help_text="The entrant's username or id.")
    substitute = Username(help_text="A username or id.")
