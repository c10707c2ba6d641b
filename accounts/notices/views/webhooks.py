"""My webhooks and their deliveries."""

from uuid import UUID

from accounts.notices.schemas.webhooks import (
    CreatedWebhook,
    Delivery,
    NewWebhook,
    Webhook,
    WebhookChanges,
    delivery_of,
)
from accounts.notices.services import webhooks
from accounts.views.base import Endpoint
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import NEWEST_FIRST, PageQuery, each, page
from tienlen_service.plumbing.problems import not_found


class Webhooks(Endpoint):
    @operation("list_webhooks", scope="play", query=PageQuery, answer=Page[Webhook])
    def get(self) -> Page[Webhook]:
        """List my webhooks, newest first. A `play` token has only those that it made."""
        mine = self.credential.webhooks
        return page(self.request, self.query, [mine], NEWEST_FIRST, each(Webhook.of))

    @operation(
        "create_webhook",
        scope="play",
        body=NewWebhook,
        answer=CreatedWebhook,
        status=201,
        refusals=["too_many_webhooks", "not_found"],
        example={"url": "https://example.org/tienlen"},
    )
    def post(self) -> CreatedWebhook:
        """Have my notices posted to a URL.

        Each is `{id, type, game, at}`, signed with `secret` as Standard Webhooks specifies.
        One that a `play` token makes ends with that token.
        """
        return CreatedWebhook.of(webhooks.create(by=self.credential, **self.body))

    def replay(self, made: UUID) -> CreatedWebhook:
        return CreatedWebhook.of(webhooks.find(self.credential, made), secret=None)


class OneWebhook(Endpoint):
    @operation("get_webhook", scope="play", answer=Webhook, refusals=["not_found"])
    def get(self, id: UUID) -> Webhook:
        """Read a webhook."""
        return Webhook.of(webhooks.find(self.credential, id))

    @operation(
        "update_webhook",
        scope="play",
        body=WebhookChanges,
        answer=Webhook,
        refusals=["not_found"],
        example={"types": ["your_turn"]},
    )
    def patch(self, id: UUID) -> Webhook:
        """Choose which notices a webhook gets."""
        return Webhook.of(webhooks.choose_types(by=self.credential, webhook_id=id, **self.body))

    @operation("delete_webhook", scope="play", status=204, refusals=["not_found"])
    def delete(self, id: UUID) -> None:
        """Delete a webhook."""
        webhooks.delete(by=self.credential, webhook_id=id)


class Deliveries(Endpoint):
    @operation(
        "list_deliveries",
        scope="play",
        query=PageQuery,
        answer=Page[Delivery],
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> Page[Delivery]:
        """List a webhook's deliveries of the last week, newest first."""
        sent = webhooks.find(self.credential, id).deliveries.select_related("notice")
        return page(self.request, self.query, [sent], NEWEST_FIRST, each(delivery_of))


class WebhookTest(Endpoint):
    @operation("test_webhook", scope="play", answer=Delivery, status=202, refusals=["not_found"])
    def post(self, id: UUID) -> Delivery:
        """Send a webhook a notice of type `test`.

        It is tried once, and its deliveries show the outcome. If it arrives, a webhook that was
        switched off is switched on again.
        """
        return delivery_of(webhooks.send_test(by=self.credential, webhook_id=id))

    def replay(self, made: UUID) -> Delivery:
        webhook = webhooks.find(self.credential, self.kwargs["id"])
        sent = webhook.deliveries.filter(notice=made).first()
        if sent is None:
            raise not_found()
        return delivery_of(sent)
