"""The browsers that a player's notices are pushed to."""

from uuid import UUID

from django.dispatch import receiver

from accounts.models import Player, Subscription
from accounts.services import players
from accounts.services.locks import locked_player, locked_players
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import lock_name, writing

MAX_SUBSCRIPTIONS = 10


def subscribe(*, player_id: UUID, endpoint: str, p256dh: bytes, auth: bytes) -> Subscription:
    """A browser has one owner, the last to subscribe with it.

    Past the limit the oldest goes, as a browser that was thrown away never says so.
    """
    with writing():
        lock_name(f"push {endpoint}")
        earlier = Subscription.objects.filter(endpoint=endpoint)
        with locked_players([player_id, *earlier.values_list("player", flat=True)]) as owners:
            player = owners[player_id]
            players.check_active(player)
            earlier.exclude(player=player).delete()
            subscription, _ = player.subscriptions.update_or_create(
                endpoint=endpoint,
                defaults={"p256dh": p256dh, "auth": auth, "created_at": clock.now()},
            )
            others = player.subscriptions.exclude(id=subscription.id).order_by("-created_at")
            for old in others[MAX_SUBSCRIPTIONS - 1 :]:
                old.delete()
            for owner in owners.values():
                _note_subscriptions(owner)
    return subscription


def forget(*, player_id: UUID, subscription_id: UUID) -> bool:
    """Whether there was such a subscription."""
    with locked_player(player_id) as player:
        deleted, _ = player.subscriptions.filter(id=subscription_id).delete()
        _note_subscriptions(player)
    return bool(deleted)


@receiver(players.erasing)
def erase(player: Player, **_: object) -> None:
    player.subscriptions.all().delete()
    _note_subscriptions(player)


def _note_subscriptions(player: Player) -> None:
    player.has_push = player.subscriptions.exists()
    player.save(update_fields=["has_push"])
