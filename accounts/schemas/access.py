"""Requests and answers for signing up, signing in and making tokens."""

from datetime import date
from typing import Annotated, Any, Self
from uuid import UUID

from django.conf import settings
from rest_framework.exceptions import ValidationError

from accounts import models
from accounts.models.access import SCOPES, Scope
from accounts.schemas.fields import (
    TimeZone,
    Username,
    email_field,
    new_name_field,
    new_password_field,
    password_field,
)
from accounts.schemas.players import Player
from tienlen_service.plumbing.http.answers import Output, Time, about
from tienlen_service.plumbing.http.fields import (
    Choice,
    FreeText,
    Input,
    StrictBoolean,
    StrictInteger,
    Text,
)
from tienlen_service.plumbing.language import say

_MAX_HOLD = "The most chips that the token may put on hold in 24 hours. Null for no limit."


def _require(data: dict[str, Any], *names: str) -> None:
    if missing := [name for name in names if name not in data]:
        message = say("This field is required.")
        raise ValidationError(dict.fromkeys(missing, message))


class SignUp(Input):
    """A username and a password, or `guest`."""

    username = new_name_field()
    password = new_password_field(required=False)
    email = email_field(required=False, allow_null=True, allow_blank=True)
    time_zone = TimeZone(default="UTC")
    invite_code = Text(
        max_length=64,
        default="",
        allow_blank=True,
        allow_null=True,
        help_text="A club's, which also joins it, or the operator's. Some servers need one.",
    )
    guest = StrictBoolean(default=False)
    session = StrictBoolean(
        default=False, help_text="Sign this browser in, instead of giving a token."
    )

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if not data["guest"]:
            _require(data, "username", "password")
        elif given := [name for name in ("username", "password", "email") if data.get(name)]:
            message = say("A guest gives none.")
            raise ValidationError(dict.fromkeys(given, message))
        return data


class NewAccount(Player):
    token: Annotated[str | None, about("Shown once. Null with `session`.")]
    mail_is_set_up: Annotated[
        bool, about("If false, this server sends no mail, so an `email` is of no use.")
    ]


def new_account_of(player: models.Player, token: str | None = None) -> NewAccount:
    return NewAccount.of(player, token=token, mail_is_set_up=settings.TIENLEN_MAIL_IS_SET_UP)


def max_hold_field(*, default: int | None) -> StrictInteger:
    return StrictInteger(default=default, allow_null=True, help_text=_MAX_HOLD)


class NewToken(Input):
    """A signed-in caller may leave out the username.

    It may leave out the password too, unless it is a session that asks for the scope `account`.
    """

    username = Username(required=False)
    password = password_field(required=False)
    name = FreeText(max_length=64, default="", allow_blank=True)
    scope = Choice(SCOPES, default="account")
    max_hold = max_hold_field(default=None)

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if "username" in data:
            _require(data, "password")
        return data


class AppName(Output):
    client_id: str
    name: Annotated[str, about("Chosen by whoever registered the app.")]


class Token(Output):
    id: UUID
    name: str
    scope: Scope
    created_at: Time
    app: Annotated[AppName | None, about("The app that it was given to, if any.")]
    expires_at: Time | None
    last_used_on: Annotated[date | None, about("The day, in UTC.")]
    max_hold: Annotated[int | None, about(_MAX_HOLD)]

    @classmethod
    def of(cls, row: Any, /, **given: Any) -> Self:
        return super().of(row, app=row.app and AppName.of(row.app), **given)


class IssuedToken(Token):
    token: Annotated[str | None, about("Shown once: null in a replayed answer.")]


class SignIn(Input):
    username = Username()
    password = password_field()
