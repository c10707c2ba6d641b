"""A player's webhooks."""

import base64
import secrets
from collections.abc import Sequence
from uuid import UUID

from accounts.models import Player
from accounts.notices.kinds import Channel, webhook_types
from accounts.notices.models import Delivery, Notice, Webhook
from accounts.notices.services import outbox
from accounts.services import players
from accounts.services.credentials import Credential
from accounts.services.locks import locked_player
from tienlen_service.plumbing.db import tasks
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.messages import Message
from tienlen_service.plumbing.problems import Problem, not_found

MAX_WEBHOOKS = 5
MAX_OF_ALL_TOKENS = 20
TESTS = Rate(Message("tests of webhooks"), 20, 60)


def create(*, by: Credential, url: str, types: Sequence[str] | None = None) -> Webhook:
    """With no `types`, all that there are today."""
    with locked_player(by.player.id) as player:
        players.check_active(player)
        by.check(player)
        _check_room(player, by.keeper_id)
        secret = f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
        webhook = player.webhooks.create(
            url=url, secret=secret, types=_in_order(types), token_id=by.keeper_id
        )
        player.note_channels()
    return webhook


def choose_types(*, by: Credential, webhook_id: UUID, types: Sequence[str]) -> Webhook:
    with locked_player(by.player.id):
        webhook = find(by, webhook_id)
        webhook.types = _in_order(types)
        webhook.save(update_fields=["types"])
    return webhook


def send_test(*, by: Credential, webhook_id: UUID) -> Delivery:
    """To this webhook alone, whatever its types, and even if it is switched off."""
    TESTS.spend(by.player.id)
    with locked_player(by.player.id) as player:
        by.check(player)
        webhook = find(by, webhook_id)
        notice = player.notices.create(
            type=Notice.Type.WEBHOOK_TEST, webhook=webhook.id, by_email=False
        )
        delivery = outbox.add_delivery(notice, Channel.WEBHOOK, webhook.id)
        tasks.publish(tasks.DELIVER, str(delivery.id))
    return delivery


def delete(*, by: Credential, webhook_id: UUID) -> None:
    with locked_player(by.player.id) as player:
        find(by, webhook_id).delete()
        player.note_channels()


def find(by: Credential, webhook_id: UUID) -> Webhook:
    webhook = by.webhooks.filter(id=webhook_id).first()
    if webhook is None:
        raise not_found()
    return webhook


def switch_off(webhook: Webhook) -> None:
    with locked_player(webhook.player_id) as player:
        if player.webhooks.filter(id=webhook.id, active=True).update(active=False):
            player.note_channels()
            outbox.notify([player], Notice.Type.WEBHOOK_SWITCHED_OFF, about=webhook.id)


def switch_on(webhook: Webhook) -> None:
    with locked_player(webhook.player_id) as player:
        # Shutting a thief out deletes the tests that they sent.
        if player.notices.filter(type=Notice.Type.WEBHOOK_TEST, webhook=webhook.id).exists():
            player.webhooks.filter(id=webhook.id).update(active=True)
            player.note_channels()


def _check_room(player: Player, keeper_id: UUID | None) -> None:
    """Counted apart, so that no app can use up the player's own."""
    if player.webhooks.filter(token=keeper_id).count() >= MAX_WEBHOOKS:
        why = say("You have {most} webhooks already. Delete one first.", most=MAX_WEBHOOKS)
    elif keeper_id and player.webhooks.exclude(token=None).count() >= MAX_OF_ALL_TOKENS:
        why = say("An account's tokens keep at most {most} webhooks.", most=MAX_OF_ALL_TOKENS)
    else:
        return
    raise Problem("too_many_webhooks", why)


def _in_order(types: Sequence[str] | None) -> list[str]:
    return [type for type in webhook_types() if types is None or type in types]
