"""A club's terms, as the defaults of a request that names the club."""

from collections.abc import Collection
from typing import Any

from rest_framework import serializers

from accounts.models import Player
from games.clubs.services import access
from tienlen_service.plumbing.http.fields import Input, validated
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import invalid

TERMS = ("ruleset", "options", "players", "stake", "clock", "holidays")


def club_field() -> serializers.UUIDField:
    about = "A club of mine. Its terms are then the defaults, and its members need no code."
    return serializers.UUIDField(required=False, allow_null=True, help_text=about)


class _Naming(Input):
    club = club_field()


def under_club(
    body: Any, player: Player, *, terms: Collection[str] = TERMS, within: str = ""
) -> Any:
    """A body that is yet to be validated, with those of its club's `terms` that it leaves out.

    They go in its field `within`, if one is named.
    """
    if not isinstance(body, dict) or body.get("club") is None:
        return body
    club = access.membership(validated(_Naming, {"club": body["club"]})["club"], player).club
    usual = {name: value for name, value in club.terms.items() if name in terms}
    if within:
        return body | {within: filled(body.get(within, {}), usual)}
    return filled(body, usual)


def filled(given: Any, usual: dict[str, Any]) -> Any:
    """The `given` terms, with the `usual` ones for those that they leave out.

    Another rule set drops the usual options, and a given length of turn the usual `holidays`.
    """
    if not isinstance(given, dict):
        return given
    usual = dict(usual)
    if given.get("ruleset", usual.get("ruleset")) != usual.get("ruleset"):
        usual.pop("options", None)
    if isinstance(clock := given.get("clock"), dict):
        given = given | {"clock": usual.get("clock", {}) | clock}
        if "turn_seconds" in clock:
            usual.pop("holidays", None)
    return usual | given


def is_private(data: dict[str, Any]) -> bool:
    """For validated data whose `private` has no default."""
    if data.get("club") and data.get("private") is False:
        raise invalid("private", say("What is played in a club is always private."))
    return bool(data.get("club") or data.get("private"))
