"""Who is online: has read something, or had a stream or a long poll open, in the last minute.

It is kept only where someone may be shown it, for programs and for players with friends, and
costs each of those a write in half a minute. A move never writes it.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db import OperationalError
from django.db.models import Q
from django.dispatch import receiver

from accounts.models import Player
from accounts.services.players import calling
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import writes
from tienlen_service.plumbing.db.transactions import unlocked, writing

LASTS = timedelta(seconds=60)


def begin(player: Player) -> None:
    """Start keeping it for a locked player, who is the caller."""
    player.online_until = clock.now() + LASTS


def now() -> Q:
    """A filter for players."""
    return Q(online_until__gt=clock.now()) | Q(program=True, has_webhooks=True)


def renew(ids: Collection[UUID]) -> None:
    lapsing = Player.objects.filter(id__in=ids, online_until__lt=clock.now() + LASTS / 2)
    if lapsing.exists():
        with writing():
            unlocked(lapsing).update(online_until=clock.now() + LASTS)


@receiver(calling)
def _called(player: Player, reading: bool, **_: object) -> None:
    if reading and player.online_until and player.online_until < clock.now() + LASTS / 2:
        # A full disk must not fail a read.
        with suppress(OperationalError), writes.incidental():
            renew([player.id])
