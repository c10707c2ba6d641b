"""The browsers that a player's notices are pushed to."""

from datetime import timedelta
from uuid import UUID

from django.db.models import Q

from accounts.notices.models import Subscription
from accounts.services import players
from accounts.services.credentials import Credential
from accounts.services.locks import locked_player, locked_players
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import lock_name, writing

MAX_SUBSCRIPTIONS = 10
ON_SCREEN_FOR = timedelta(seconds=30)


def subscribe(*, by: Credential, endpoint: str, p256dh: bytes, auth: bytes) -> Subscription:
    """A browser has one owner, the last to subscribe with it.

    Past the limit the oldest goes, as a browser that was thrown away never says so.
    """
    with writing():
        lock_name(f"push {endpoint}")
        earlier = Subscription.objects.filter(endpoint=endpoint)
        with locked_players([by.player.id, *earlier.values_list("player", flat=True)]) as owners:
            player = owners[by.player.id]
            players.check_active(player)
            by.check(player)
            earlier.exclude(player=player).delete()
            subscription, _ = player.subscriptions.update_or_create(
                endpoint=endpoint,
                defaults={
                    "p256dh": p256dh,
                    "auth": auth,
                    "token_id": by.token_id,
                    "session_id": by.session_id,
                    "created_at": clock.now(),
                },
            )
            # Counted apart, so that no app can push out the player's own browsers.
            of_play_tokens = Q(token__scope="play")
            alike = player.subscriptions.filter(of_play_tokens if by.keeper_id else ~of_play_tokens)
            others = alike.exclude(id=subscription.id).order_by("-created_at")
            for old in others[MAX_SUBSCRIPTIONS - 1 :]:
                old.delete()
            for owner in owners.values():
                owner.note_channels()
    return subscription


def note_screen(*, by: Credential, subscription_id: UUID, path: str) -> bool:
    """Whether there is such a subscription."""
    mine = by.subscriptions.filter(id=subscription_id)
    with writing():
        return bool(mine.update(on_screen=path, on_screen_until=clock.now() + ON_SCREEN_FOR))


def forget(*, by: Credential, subscription_id: UUID) -> bool:
    """Whether there was such a subscription."""
    with locked_player(by.player.id) as player:
        deleted, _ = by.subscriptions.filter(id=subscription_id).delete()
        player.note_channels()
    return bool(deleted)
