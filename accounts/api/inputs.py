"""What the account routes take."""

from typing import Any

from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.validators import validate_email
from rest_framework import serializers
from rest_framework.serializers import ValidationError

from accounts import names
from accounts.delivery import guard
from accounts.models.access import SCOPES
from tienlen_service.plumbing.fields import Choice, Flag, Input, Moment, Text
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.paging import PageQuery


class Username(Text):
    """Its limit is on the tidied name: typed with separate tone marks, a name is longer."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=4 * names.MAX_LENGTH, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        return names.tidy(super().to_internal_value(data))


def _new_name() -> Username:
    about = f"Up to {names.MAX_LENGTH} letters, digits, spaces, dots, hyphens or underscores."
    return Username(required=False, validators=[names.validate_username], help_text=about)


def _password(**kwargs: Any) -> Text:
    return Text(max_length=256, **kwargs)


def _new_password(**kwargs: Any) -> Text:
    about = "At least 8 characters, and not a common one."
    return _password(validators=[validate_password], help_text=about, **kwargs)


def _email(**kwargs: Any) -> Text:
    return Text(max_length=254, trim_whitespace=True, validators=[validate_email], **kwargs)


def _both_or_neither(data: dict[str, Any], *, needed: bool) -> None:
    missing = [name for name in ("username", "password") if name not in data]
    if missing and (needed or len(missing) == 1):
        message = say("This field is required.", "Trường này là bắt buộc.")
        raise ValidationError(dict.fromkeys(missing, message))


class SignUp(Input):
    """A username and a password, or `guest`."""

    username = _new_name()
    password = _new_password(required=False)
    email = _email(required=False, allow_null=True, allow_blank=True)
    guest = Flag(default=False)
    session = Flag(default=False, help_text="Sign this browser in, instead of giving a token.")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if not data["guest"]:
            _both_or_neither(data, needed=True)
        elif given := [name for name in ("username", "password", "email") if data.get(name)]:
            message = say("A guest gives none.", "Tài khoản khách không cần mục này.")
            raise ValidationError(dict.fromkeys(given, message))
        return data


class SignIn(Input):
    username = Username()
    password = _password()


class NewToken(Input):
    """A signed-in caller may leave out the username and the password."""

    username = Username(required=False)
    password = _password(required=False)
    name = Text(max_length=64, default="", allow_blank=True)
    scope = Choice(SCOPES, default="account")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        _both_or_neither(data, needed=False)
        return data


class AccountChanges(Input):
    username = _new_name()
    email = _email(required=False, allow_null=True, allow_blank=True)
    notify_by_email = Flag(required=False)
    language = Choice([code for code, _ in settings.LANGUAGES], required=False)


class Deletion(Input):
    password = _password(required=False, help_text="A guest gives none.")


class PasswordChange(Input):
    old_password = _password(required=False, help_text="A guest gives none.")
    password = _new_password()
    username = _new_name()


class MailedToken(Input):
    token = Text(max_length=200, trim_whitespace=True, help_text="From the link in the mail.")


class ResetRequest(Input):
    email = _email()


class PasswordReset(MailedToken):
    password = _new_password()


class Nothing(Input):
    """This route takes no fields."""


class NewWebhook(Input):
    url = Text(max_length=2000, trim_whitespace=True)

    def validate_url(self, url: str) -> str:
        try:
            guard.check_url(url)
        except guard.Refused as refused:
            raise ValidationError(str(refused)) from None
        return url


class StatementQuery(Input):
    game = serializers.UUIDField(required=False)
    since = Moment(required=False, help_text="Entries at or after this time.")
    until = Moment(required=False, help_text="Entries before this time.")


class LedgerQuery(StatementQuery, PageQuery):
    pass
