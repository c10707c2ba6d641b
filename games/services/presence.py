"""Tracks whether the players at an open table are still connected, before it is dealt.

`Player.present_until` is updated only while a player waits for a deal, so other players' requests
write nothing.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Q
from django.dispatch import receiver

from accounts.models import Player
from accounts.services import online
from accounts.services.locks import locked_player, locked_players
from accounts.services.players import calling
from games.models import CORRESPONDENCE_SECONDS, Game, Seat
from games.tournaments.models import Entry
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import writes
from tienlen_service.plumbing.db.transactions import unlocked, writing

WAITING_EVERY = 10
"""How often a web process reports who has a stream or a long poll open, in seconds."""
AFTER_A_CALL = timedelta(seconds=30)
AFTER_A_WAIT = timedelta(seconds=2 * WAITING_EVERY)
_SPARE = timedelta(seconds=1)
"""Added to each, so that a busy caller costs one write a second at most."""


def arrive(player: Player) -> None:
    """Start keeping the presence of a locked player."""
    player.present_until = clock.now() + AFTER_A_CALL + _SPARE


def depart(*, player_id: UUID) -> None:
    """Absent from now until the next call, or the next sign of an open stream."""
    with locked_player(player_id) as player:
        if player.present_until:
            player.present_until = clock.now()
        if player.program:
            player.online_until = clock.now()


def forget_dealt(game: Game, players: Collection[Player]) -> None:
    """At the deal, for those with no other table or fee. It spares their next call the check."""
    if matters_at(game):
        only_here = Player.objects.filter(unfinished_games=1, held=game.hold)
        unlocked(only_here.filter(id__in=[p.id for p in players])).update(present_until=None)


def is_here(player: Player, now: datetime) -> bool:
    return player.on_call or bool(player.present_until and player.present_until > now)


def is_present(game: Game, seat: Seat, now: datetime) -> bool | None:
    """None unless someone sits there, at a fast table that is open."""
    if game.status != Game.Status.OPEN or game.by_correspondence:
        return None
    if (player := seat.sitter) is None:
        return True if seat.bot else None
    return is_here(player, now)


def matters_at(game: Game) -> bool:
    return bool(game.stake) or not game.by_correspondence


def _is_waiting(player_id: UUID) -> bool:
    """For a deal or a tournament's start that may depend on the player's presence."""
    seats = Seat.objects.filter(player=player_id, unfinished=True, joined=True)
    matters = Q(game__stake__gt=0) | Q(game__turn_seconds__lt=CORRESPONDENCE_SECONDS)
    entries = Entry.objects.filter(
        player=player_id,
        tournament__status=Game.Status.OPEN,
        tournament__entry_fee__gt=0,
        tournament__turn_seconds__lt=CORRESPONDENCE_SECONDS,
    )
    return seats.filter(matters, game__status=Game.Status.OPEN).exists() or entries.exists()


@receiver(calling)
def _called(player: Player, **_: object) -> None:
    if player.present_until and player.present_until < (until := clock.now() + AFTER_A_CALL):
        with writes.incidental():
            _extend([player.id], until)


def note_waiting(callers: Collection[UUID]) -> None:
    """These players have a stream or a long poll open."""
    online.renew(callers)
    until = clock.now() + AFTER_A_WAIT
    if ids := list(
        Player.objects.filter(id__in=callers, present_until__lt=until).values_list("id", flat=True)
    ):
        _extend(ids, until)


def _extend(ids: Collection[UUID], until: datetime) -> None:
    """Those who wait nowhere any more are dropped, and so cost nothing from then on."""
    back = []
    with locked_players(ids) as locked:
        for player in locked.values():
            if not _is_waiting(player.id):
                player.present_until = None
            elif player.present_until and player.present_until < until:
                if not is_here(player, clock.now()):
                    back.append(player.id)
                player.present_until = until + _SPARE
    if back:
        _wake_tables(back)


def _wake_tables(back: Collection[UUID]) -> None:
    """The sweep deals them. To deal here would trap one whose call is to leave the table."""
    awaited = Seat.objects.filter(player__in=back, unfinished=True, return_by__isnull=False)
    for id in list(awaited.values_list("game", flat=True)):
        with writing():
            Game.objects.filter(id=id, status=Game.Status.OPEN).update(due_at=clock.now())
