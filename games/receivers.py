"""Signal receivers that apply a suspension, a deletion or a block to a player's games."""

from contextlib import suppress
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.dispatch import receiver

from accounts.models import Player
from accounts.moderation.services.blocks import player_blocked
from accounts.services.players import account_deleted, account_suspended
from games.models import Game, Seat
from games.services import deadlines, moves, sittings, tables
from tienlen_service.plumbing.db.sweeping import BATCH, sweeping
from tienlen_service.plumbing.problems import Problem


@receiver([account_suspended, account_deleted])
def _withdraw(player_id: UUID, **_: object) -> None:
    _give_up(Seat.objects.filter(player=player_id, unfinished=True))


@receiver(sweeping)
def _withdraw_leftovers(**_: object) -> None:
    """Seats that `_withdraw` left: it crashed, or the rules forbade resigning just then."""
    if gone := list(Player.objects.filter(is_active=False, unfinished_games__gt=0).only("id")):
        in_the_way = Q(game__status=Game.Status.OPEN) | Q(game__waiting_for=F("player"))
        _give_up(Seat.objects.filter(in_the_way, player__in=gone, unfinished=True)[:BATCH])


def _give_up(seats: QuerySet[Seat]) -> None:
    """Each game in a transaction of its own."""
    for game_id, player_id in seats.values_list("game", "player"):
        with deadlines.set_aside_on_error(game_id), sittings.locked(game_id) as sitting:
            seat = sitting.seat_for(Player(id=player_id))
            if not (seat and seat.player) or sitting.game.has_ended:
                continue
            if not sitting.dealt:
                tables.leave(game_id=game_id, player=seat.player)
            else:
                moves.resign_for(sitting, seat.number, by="operator")


@receiver(player_blocked)
def _decline(player_id: UUID, blocked_id: UUID, **_: object) -> None:
    kept = Seat.objects.filter(player=player_id, unfinished=True, joined=False)
    for game_id in kept.filter(game__creator=blocked_id).values_list("game", flat=True):
        # The table may have been cancelled meanwhile.
        with suppress(Problem):
            tables.leave(game_id=game_id, player=Player(id=player_id))


@receiver(player_blocked)
def _uninvite(player_id: UUID, blocked_id: UUID, **_: object) -> None:
    """The blocked player could no longer take a seat that is kept for them."""
    kept = Seat.objects.filter(player=blocked_id, unfinished=True, joined=False)
    for game_id in kept.filter(game__creator=player_id).values_list("game", flat=True):
        with suppress(Problem), sittings.locked(game_id) as sitting:
            if seat := sitting.seat_for(Player(id=blocked_id)):
                tables.clear_seat(game_id=game_id, player=Player(id=player_id), seat=seat.number)
