"""Request bodies and queries for clubs."""

from typing import Any

from rest_framework import serializers

from games.clubs.models import Member
from games.engine.rulesets import house_rules
from games.schemas.fields import DEFAULT_CLOCK, MAX_STAKE, options_field
from games.schemas.tables import SharedTerms, pop_terms
from tienlen_service.plumbing.http.fields import (
    Choice,
    DateTime,
    FreeText,
    Input,
    StrictBoolean,
    StrictInteger,
    Text,
)
from tienlen_service.plumbing.http.paging import PageQuery
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, invalid


class UsualTerms(SharedTerms):
    stake = StrictInteger(0, MAX_STAKE, default=0)
    options = options_field()

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        """Every term spelled out, as a request for a table would give it."""
        try:
            terms = pop_terms(data)
        except Problem as problem:
            raise problem.within("terms") from None
        return {
            "ruleset": terms.ruleset,
            "options": house_rules(terms.ruleset, terms.rules),
            "players": terms.players,
            "stake": terms.stake,
            "clock": {name: getattr(terms, name) for name in DEFAULT_CLOCK},
            "holidays": terms.holidays,
        }


def _description(**kwargs: Any) -> FreeText:
    return FreeText(max_length=1000, multiline=True, allow_blank=True, **kwargs)


class NewClub(Input):
    name = FreeText(max_length=80)
    description = _description(default="")
    terms = UsualTerms(required=False)


class ClubChange(Input):
    name = FreeText(max_length=80, required=False)
    description = _description(required=False)
    terms = UsualTerms(required=False, help_text="Those that are left out stay as they are.")
    new_invite_code = StrictBoolean(required=False, help_text="Voids the old link.")


class ClubInvitation(Input):
    invite_code = Text(max_length=64, default="", allow_blank=True, help_text="The club's.")


class RoleChange(Input):
    role = Choice(Member.Role.values)


class WholeClubQuery(PageQuery):
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=500)


class Period(Input):
    since = DateTime(required=False, help_text="Results at or after this time.")
    until = DateTime(required=False, help_text="Results before this time.")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if {"since", "until"} <= data.keys() and data["until"] < data["since"]:
            raise invalid("until", say("The end is before the start."))
        return data


class StandingsQuery(Period, WholeClubQuery):
    pass
