"""A player's webhooks."""

import base64
import secrets
from uuid import UUID

from accounts.models import Player, Webhook
from accounts.services import players
from accounts.services.locks import locked_player
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, not_found

MAX_WEBHOOKS = 5


def create(*, player_id: UUID, url: str) -> Webhook:
    with locked_player(player_id) as player:
        players.check_active(player)
        if player.webhooks.count() >= MAX_WEBHOOKS:
            raise Problem(
                "too_many_webhooks",
                say("An account has at most {most} webhooks. Delete one first.", most=MAX_WEBHOOKS),
            )
        secret = f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
        webhook = player.webhooks.create(url=url, secret=secret)
        _note_webhooks(player)
    return webhook


def delete(*, player_id: UUID, webhook_id: UUID) -> None:
    with locked_player(player_id) as player:
        if not player.webhooks.filter(id=webhook_id).delete()[0]:
            raise not_found()
        _note_webhooks(player)


def switch_off(webhook: Webhook) -> None:
    with locked_player(webhook.player_id) as player:
        player.webhooks.filter(id=webhook.id).update(active=False)
        _note_webhooks(player)


def _note_webhooks(player: Player) -> None:
    player.has_webhooks = player.webhooks.filter(active=True).exists()
    player.save(update_fields=["has_webhooks"])
