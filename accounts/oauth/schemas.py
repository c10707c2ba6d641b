"""What registering an app and consenting to one take and give."""

from typing import Annotated, Any, Literal
from uuid import UUID

from rest_framework.exceptions import ValidationError

from accounts.oauth import redirects
from accounts.oauth.services.codes import DEFAULT_MAX_HOLD
from accounts.schemas.access import AppName, max_hold_field
from accounts.schemas.players import Player
from tienlen_service.plumbing.http.answers import Output, Time, about
from tienlen_service.plumbing.http.fields import FreeText, Input, Items, StrictBoolean, Text
from tienlen_service.plumbing.language import say


class RedirectUri(Text):
    def to_internal_value(self, data: Any) -> str:
        uri = super().to_internal_value(data)
        if not redirects.is_allowed(uri):
            raise ValidationError(
                say(
                    "Give an https URL, an http one on 127.0.0.1, [::1] or localhost, or one "
                    "like com.example.app:/done. It must be ASCII, with no user, * or #."
                )
            )
        return uri


class NewApp(Input):
    name = FreeText(max_length=64, help_text="Shown to the players who are asked to let it in.")
    redirect_uris = Items(
        RedirectUri(max_length=500, trim_whitespace=True),
        most=10,
        default=list,
        help_text="The device grant needs none.",
    )


class App(Output):
    id: UUID
    client_id: str
    name: str
    redirect_uris: list[str]
    created_at: Time


class ConsentQuery(Input):
    """One of `request` and `user_code`."""

    request = Text(
        max_length=4000, required=False, help_text="The query that `/oauth/authorize` was given."
    )
    user_code = Text(max_length=40, required=False, help_text="The code that a device shows.")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if ("request" in data) == ("user_code" in data):
            raise ValidationError(say("Give either `request` or `user_code`."))
        return data


class NewConsent(ConsentQuery):
    """One of `request` and `user_code`, and the player's answer."""

    allow = StrictBoolean()
    max_hold = max_hold_field(default=DEFAULT_MAX_HOLD)


class ConsentRequest(Output):
    app: AppName
    owner: Annotated[Player | None, about("Who registered the app. Null if it is built in.")]
    scope: Literal["read", "play"]
    leads_to: Annotated[str | None, about("The redirect URI's host or scheme. Null for a device.")]
    user_code: str | None
    fault: Annotated[str | None, about("If not null, any answer sends the app this error.")]


class ConsentOutcome(Output):
    redirect_to: Annotated[str | None, about("Where the browser goes next. Null for a device.")]
