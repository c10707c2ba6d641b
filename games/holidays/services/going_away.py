"""Starting and ending holidays. The player's games are locked, so none times out meanwhile."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.dispatch import receiver

from accounts.models import Player
from accounts.notices.models import Notice
from accounts.services import players
from accounts.services.locks import locked_player
from games.holidays.models import Holiday
from games.holidays.services import allowance
from games.models import Game, Seat
from games.services import clocks, notices, sittings
from games.services.sittings import Sitting
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import tasks
from tienlen_service.plumbing.db.sweeping import lease, sweeping
from tienlen_service.plumbing.db.transactions import writing

SHOW_RETURN = "clocks.show_return"


def go_away(*, player_id: UUID, until: datetime) -> Player:
    with _locked_with_games(player_id) as player:
        players.check_active(player)
        if until != allowance.away_until(player, now := clock.now()):
            allowance.plan(player, until, now)
            _update_games(player, now)
    return player


def come_back(*, player_id: UUID) -> Player:
    with _locked_with_games(player_id) as player:
        if allowance.away_until(player, now := clock.now()):
            allowance.cut_short(player, now)
            _update_games(player, now)
    return player


def show_return(*, player_id: UUID) -> None:
    """Tell the tables of a holiday that has run its course. Safe early, late or twice.

    The player hears again of each turn that waits, whose reminders may all have gone before.
    """
    with _locked_with_games(player_id) as player:
        now = clock.now()
        over = Holiday.objects.filter(player=player, ends_at__lte=now, due_at__isnull=False)
        if over.update(due_at=None) and not allowance.away_until(player, now):
            for sitting in _update_games(player, now):
                notices.tell(sitting, Notice.Type.YOUR_TURN, [sitting.own_seat(player)])


@receiver(sweeping)
def _find_returns(**_: object) -> None:
    for _id, player_id in lease(SHOW_RETURN, Holiday.objects.all(), "player"):
        tasks.publish(SHOW_RETURN, str(player_id))


@receiver(players.erasing)
def _erase(player: Player, **_: object) -> None:
    Holiday.objects.filter(player=player).delete()
    player.away_until = None


def _games_of(player_id: UUID) -> QuerySet[Game]:
    seats = Seat.objects.filter(player_id=player_id, unfinished=True, joined=True)
    games = Game.objects.filter(id__in=seats.values("game"), holidays=True)
    # Oldest first, as a quick join and a rematch lock theirs.
    return games.order_by("created_at", "id")


@contextmanager
def _locked_with_games(player_id: UUID) -> Iterator[Player]:
    """Games are locked before players, so a seat that is taken meanwhile means starting again."""
    while True:
        with writing():
            ids = _games_of(player_id).values_list("id", flat=True)
            locked = set(ids.select_for_update(no_key=True))
            with locked_player(player_id) as player:
                if locked.issuperset(ids.all()):
                    yield player
                    return


def _update_games(player: Player, now: datetime) -> list[Sitting]:
    """Answers with those in which it is the player's turn."""
    tables = sittings.with_seats(list(_games_of(player.id)))
    waiting = [sitting for sitting in tables if sitting.game.waiting_for_id == player.id]
    clocks.reset(waiting, player, now)
    for sitting in tables:
        clocks.warn_of_limit(sitting, sitting.own_seat(player), now)
        sitting.game.version += 1
        sitting.save()
    return waiting
