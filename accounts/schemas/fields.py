"""Input fields that several account routes share."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from accounts import names
from tienlen_service.plumbing.http.fields import Text
from tienlen_service.plumbing.language import say


class Username(Text):
    """Allows extra length, as a new name's limit applies only after it is normalised."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=4 * names.MAX_LENGTH, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        return names.tidy(super().to_internal_value(data))


class TimeZone(Text):
    def __init__(self, **kwargs: Any) -> None:
        about = "An IANA name, like Asia/Ho_Chi_Minh. Mails give times in it."
        super().__init__(max_length=64, trim_whitespace=True, help_text=about, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        if zone := _zones().get(super().to_internal_value(data).lower().replace(" ", "_")):
            return zone
        raise ValidationError(say("Give a time zone's name, like Asia/Ho_Chi_Minh."))


@cache
def _zones() -> dict[str, str]:
    # "localtime" is whatever the server's own is.
    return {zone.lower(): zone for zone in available_timezones() - {"localtime"}}


def new_name_field() -> Username:
    about = f"Up to {names.MAX_LENGTH} letters, digits, spaces, dots, hyphens or underscores."
    return Username(required=False, validators=[names.validate_username], help_text=about)


def password_field(**kwargs: Any) -> Text:
    return Text(max_length=256, **kwargs)


def new_password_field(**kwargs: Any) -> Text:
    about = "At least 8 characters, and not a common one."
    return password_field(validators=[_good_password], help_text=about, **kwargs)


def email_field(**kwargs: Any) -> Text:
    return Text(max_length=254, trim_whitespace=True, validators=[_good_email], **kwargs)


def _good_password(password: str) -> None:
    try:
        validate_password(password)
    except ValidationError as error:
        words = {
            "password_too_short": say(
                "This password is too short. It must contain at least 8 characters."
            ),
            "password_too_common": say("This password is too common."),
        }
        raise ValidationError([words[each.code or ""] for each in error.error_list]) from None


def _good_email(email: str) -> None:
    try:
        validate_email(email)
    except ValidationError:
        raise ValidationError(say("Enter a valid email address.")) from None
