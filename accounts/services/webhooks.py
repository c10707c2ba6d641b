"""A player's webhooks."""

import base64
import secrets
from uuid import UUID

from accounts.models import Webhook
from accounts.services import players
from accounts.services.locks import locked_player
from tienlen_service.plumbing.problems import Problem, not_found

MAX_WEBHOOKS = 5


def create(*, player_id: UUID, url: str) -> Webhook:
    with locked_player(player_id) as player:
        players.check_active(player)
        if player.webhooks.count() >= MAX_WEBHOOKS:
            raise Problem(
                "too_many_webhooks",
                f"An account has at most {MAX_WEBHOOKS} webhooks. Delete one first.",
                f"Mỗi tài khoản có tối đa {MAX_WEBHOOKS} webhook. Hãy xoá bớt.",
            )
        player.has_webhooks = True
        secret = f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
        return player.webhooks.create(url=url, secret=secret)


def delete(*, player_id: UUID, webhook_id: UUID) -> None:
    with locked_player(player_id) as player:
        if not player.webhooks.filter(id=webhook_id).delete()[0]:
            raise not_found()
        player.has_webhooks = player.webhooks.filter(active=True).exists()


def switch_off(webhook: Webhook) -> None:
    with locked_player(webhook.player_id) as player:
        player.webhooks.filter(id=webhook.id).update(active=False)
        player.has_webhooks = player.webhooks.filter(active=True).exists()
