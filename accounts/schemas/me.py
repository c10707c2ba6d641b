"""My account as it is shown, and the changes that I can ask for."""

from typing import Annotated

from accounts import models
from accounts.schemas.fields import (
    TimeZone,
    email_field,
    new_name_field,
    new_password_field,
    password_field,
)
from accounts.schemas.players import Player
from games.holidays.schemas import Holiday, holiday_of
from tienlen_service.plumbing.http.answers import about, one_of
from tienlen_service.plumbing.http.fields import Choice, Input, StrictBoolean, Text
from tienlen_service.plumbing.messages import languages

_LISTED = "Whether I am on the leaderboard. Null means once I have finished a public game."


class Me(Player):
    email: Annotated[str | None, about("Always null for an app.")]
    email_confirmed: bool
    notify_by_email: bool
    language: Annotated[str, one_of(languages())]
    time_zone: Annotated[str, about("Mails give times in it.")]
    guest: bool
    balance: Annotated[int, about("Chips that are free to spend.")]
    held: Annotated[int, about("Chips set aside at tables and as entry fees.")]
    rating: int
    provisional: bool
    listed: Annotated[bool | None, about(_LISTED)]
    holiday: Holiday
    next_commitment: Annotated[str, about("The commitment of the next table that I open.")]


def me_of(player: models.Player, *, for_app: bool) -> Me:
    email = None if for_app else player.email or None
    return Me.of(player, email=email, holiday=holiday_of(player))


class AccountChanges(Input):
    username = new_name_field()
    email = email_field(required=False, allow_null=True, allow_blank=True)
    notify_by_email = StrictBoolean(required=False)
    language = Choice(languages(), required=False)
    time_zone = TimeZone(required=False)
    listed = StrictBoolean(required=False, allow_null=True, help_text=_LISTED)
    password = password_field(
        required=False, help_text="My present one, to give, change or remove `email`."
    )


class Deletion(Input):
    password = password_field(required=False, help_text="A guest gives none.")


class PasswordChange(Input):
    old_password = password_field(required=False, help_text="A guest gives none.")
    password = new_password_field()
    username = new_name_field()
    email = email_field(required=False, allow_blank=True, help_text="Only a guest gives one.")


class MailedToken(Input):
    token = Text(max_length=200, trim_whitespace=True, help_text="From the link in the mail.")


class ResetRequest(Input):
    email = email_field()


class PasswordReset(MailedToken):
    password = new_password_field()
