"""My webhooks and their deliveries."""

from uuid import UUID

from accounts.api import inputs, outputs
from accounts.api.endpoint import Endpoint, Json, operation
from accounts.models import Webhook
from accounts.services import webhooks
from tienlen_service.plumbing.operations import page_of
from tienlen_service.plumbing.paging import NEWEST_FIRST, PageQuery, each, page
from tienlen_service.plumbing.problems import not_found


class WebhookEndpoint(Endpoint):
    def mine(self, id: UUID) -> Webhook:
        hook = self.player.webhooks.filter(id=id).first()
        if hook is None:
            raise not_found()
        return hook


class Webhooks(WebhookEndpoint):
    @operation("list_webhooks", scope="account", query=PageQuery, answer=page_of(outputs.Webhook))
    def get(self) -> Json:
        """List my webhooks, newest first."""
        mine = self.player.webhooks.all()
        return page(self.request, self.query, [mine], NEWEST_FIRST, each(outputs.webhook_json))

    @operation(
        "create_webhook",
        scope="account",
        body=inputs.NewWebhook,
        answer=outputs.CreatedWebhook,
        status=201,
        refusals=["too_many_webhooks", "not_found"],
        example={"url": "https://example.org/tienlen"},
    )
    def post(self) -> Json:
        """Have my notices posted to a URL.

        Each is `{id, type, game, at}`, signed with `secret` as Standard Webhooks specifies.
        """
        hook = webhooks.create(player_id=self.player.id, **self.body)
        return outputs.webhook_json(hook) | {"secret": hook.secret}

    def replay(self, made: UUID) -> Json:
        return outputs.webhook_json(self.mine(made)) | {"secret": None}


class OneWebhook(WebhookEndpoint):
    @operation("get_webhook", scope="account", answer=outputs.Webhook, refusals=["not_found"])
    def get(self, id: UUID) -> Json:
        """Read a webhook."""
        return outputs.webhook_json(self.mine(id))

    @operation("delete_webhook", scope="account", status=204, refusals=["not_found"])
    def delete(self, id: UUID) -> None:
        """Delete a webhook."""
        webhooks.delete(player_id=self.player.id, webhook_id=id)


class Deliveries(WebhookEndpoint):
    @operation(
        "list_deliveries",
        scope="account",
        query=PageQuery,
        answer=page_of(outputs.Delivery),
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> Json:
        """List a webhook's deliveries of the last week, newest first."""
        sent = self.mine(id).deliveries.select_related("notice")
        return page(self.request, self.query, [sent], NEWEST_FIRST, each(outputs.delivery_json))
