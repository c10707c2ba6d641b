"""My webhooks and their deliveries."""

from typing import Annotated, Any
from uuid import UUID

from rest_framework.exceptions import ValidationError

from accounts import models
from accounts.api.endpoint import Endpoint
from accounts.delivery import guard
from accounts.models.kinds import webhook_types
from accounts.services import webhooks
from tienlen_service.plumbing.http.answers import Output, Page, Time, about, one_of
from tienlen_service.plumbing.http.fields import Choice, Input, Items, Text
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import NEWEST_FIRST, PageQuery, each, page
from tienlen_service.plumbing.problems import not_found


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


class WebhookEndpoint(Endpoint):
    def mine(self, id: UUID) -> models.Webhook:
        return webhooks.find(self.player, id)


class Webhooks(WebhookEndpoint):
    @operation("list_webhooks", scope="account", query=PageQuery, answer=Page[Webhook])
    def get(self) -> Page[Webhook]:
        """List my webhooks, newest first."""
        mine = self.player.webhooks.all()
        return page(self.request, self.query, [mine], NEWEST_FIRST, each(Webhook.of))

    @operation(
        "create_webhook",
        scope="account",
        body=NewWebhook,
        answer=CreatedWebhook,
        status=201,
        refusals=["too_many_webhooks", "not_found"],
        example={"url": "https://example.org/tienlen"},
    )
    def post(self) -> CreatedWebhook:
        """Have my notices posted to a URL.

        Each is `{id, type, game, at}`, signed with `secret` as Standard Webhooks specifies.
        """
        hook = webhooks.create(by=self.credential, **self.body)
        return CreatedWebhook.of(hook)

    def replay(self, made: UUID) -> CreatedWebhook:
        return CreatedWebhook.of(self.mine(made), secret=None)


class OneWebhook(WebhookEndpoint):
    @operation("get_webhook", scope="account", answer=Webhook, refusals=["not_found"])
    def get(self, id: UUID) -> Webhook:
        """Read a webhook."""
        return Webhook.of(self.mine(id))

    @operation(
        "update_webhook",
        scope="account",
        body=WebhookChanges,
        answer=Webhook,
        refusals=["not_found"],
        example={"types": ["your_turn"]},
    )
    def patch(self, id: UUID) -> Webhook:
        """Choose which notices a webhook gets."""
        return Webhook.of(
            webhooks.choose_types(player_id=self.player.id, webhook_id=id, **self.body)
        )

    @operation("delete_webhook", scope="account", status=204, refusals=["not_found"])
    def delete(self, id: UUID) -> None:
        """Delete a webhook."""
        webhooks.delete(player_id=self.player.id, webhook_id=id)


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


def _delivery_of(row: models.Delivery) -> Delivery:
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


class Deliveries(WebhookEndpoint):
    @operation(
        "list_deliveries",
        scope="account",
        query=PageQuery,
        answer=Page[Delivery],
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> Page[Delivery]:
        """List a webhook's deliveries of the last week, newest first."""
        sent = self.mine(id).deliveries.select_related("notice")
        return page(self.request, self.query, [sent], NEWEST_FIRST, each(_delivery_of))


class WebhookTest(WebhookEndpoint):
    @operation("test_webhook", scope="account", answer=Delivery, status=202, refusals=["not_found"])
    def post(self, id: UUID) -> Delivery:
        """Send a webhook a notice of type `test`.

        It is tried once, and its deliveries show the outcome. If it arrives, a webhook that was
        switched off is switched on again.
        """
        return _delivery_of(webhooks.send_test(by=self.credential, webhook_id=id))

    def replay(self, made: UUID) -> Delivery:
        sent = self.mine(self.kwargs["id"]).deliveries.filter(notice=made).first()
        if sent is None:
            raise not_found()
        return _delivery_of(sent)
