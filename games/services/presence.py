"""Whether those who wait at a quick table are still there to be dealt in."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Q
from django.dispatch import receiver

from accounts.models import Player
from accounts.services.locks import locked_players
from games.models import CORRESPONDENCE_SECONDS, Game, Seat
from games.services import statements
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import keyed
from tienlen_service.plumbing.live.presence import WAITING_EVERY, calling, waiting

AFTER_A_CALL = timedelta(seconds=30)
AFTER_A_WAIT = timedelta(seconds=2 * WAITING_EVERY)
_SPARE = timedelta(seconds=1)
"""Added to each, so that a busy caller costs one write a second at most."""


def is_present(game: Game, seat: Seat, now: datetime) -> bool | None:
    """None where it does not matter, or nobody sits."""
    if game.status != Game.Status.OPEN or game.by_correspondence:
        return None
    if (player := seat.sitter) is None:
        return True if seat.bot else None
    return player.has_webhooks or bool(player.present_until and player.present_until > now)


def absent(now: datetime) -> Q:
    """Of the seats of quick, open tables: those for which `is_present` is false."""
    here = Q(player__has_webhooks=True) | Q(player__present_until__gt=now)
    return Q(joined=True) & ~here


def arrive(game: Game, player: Player) -> None:
    """The player must be locked."""
    if not game.by_correspondence:
        player.present_until = clock.now() + AFTER_A_CALL + _SPARE
        keyed.save(player, "present_until")


@receiver(calling)
def _called(player: Player, **_: object) -> None:
    if player.present_until and player.present_until < (until := clock.now() + AFTER_A_CALL):
        _extend([player.id], until)


@receiver(waiting)
def _waits(callers: Collection[UUID], **_: object) -> None:
    until = clock.now() + AFTER_A_WAIT
    if ids := list(
        Player.objects.filter(id__in=callers, present_until__lt=until).values_list("id", flat=True)
    ):
        _extend(ids, until)


def _extend(ids: Collection[UUID], until: datetime) -> None:
    """Those who wait nowhere any more are dropped, and so cost nothing from then on."""
    with locked_players(ids) as locked:
        for player in locked.values():
            turns = statements.read_open_turn_seconds(player.id)
            if all(seconds >= CORRESPONDENCE_SECONDS for seconds in turns):
                player.present_until = None
            elif player.present_until and player.present_until < until:
                player.present_until = until + _SPARE
            keyed.save(player, "present_until")
