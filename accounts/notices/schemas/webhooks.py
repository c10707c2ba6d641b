"""Webhooks and their deliveries."""

from typing import Annotated, Any
from uuid import UUID

from rest_framework.exceptions import ValidationError

from accounts.notices import models
from accounts.notices.delivery import guard
from accounts.notices.kinds import webhook_types
from tienlen_service.plumbing.http.answers import Output, Time, about, one_of
from tienlen_service.plumbing.http.fields import Choice, Input, Items, Text


class PublicUrl(Text):
    def __init__(self) -> None:
        super().__init__(max_length=2000, trim_whitespace=True)

    def run_validators(self, value: str) -> None:
        super().run_validators(value)
        try:
            guard.check_url(value)
        except guard.Refused as refused:
            raise ValidationError(str(refused)) from None


def _types_field(**more: Any) -> Items:
    return Items(Choice(webhook_types()), least=1, most=100, **more)


class NewWebhook(Input):
    url = PublicUrl()
    types = _types_field(required=False, help_text="By default, all that there are today.")


class WebhookChanges(Input):
    types = _types_field()


class Webhook(Output):
    id: UUID
    url: str
    types: Annotated[list[str], about("The notices that it gets.")]
    active: Annotated[
        bool,
        about("False after a 410, three days of failure or a new password, until a test passes."),
    ]
    created_at: Time


class CreatedWebhook(Webhook):
    secret: Annotated[str | None, about("Shown once: null in a replayed answer.")]


class Delivery(Output):
    id: Annotated[UUID, about("The notice's id, which is sent as `webhook-id`.")]
    type: str
    game: Annotated[UUID, about("All zeros if the notice is about no game.")]
    tournament: UUID | None
    at: Time
    status: Annotated[str, one_of(models.Delivery.Status.values)]
    attempts: int
    response_status: int | None
    error: str | None
    next_attempt_at: Time | None


def delivery_of(row: models.Delivery) -> Delivery:
    notice = row.notice
    return Delivery.of(
        row,
        id=notice.id,
        type=notice.type,
        game=notice.game or UUID(int=0),
        tournament=notice.tournament,
        at=notice.at,
        error=row.error or None,
    )
