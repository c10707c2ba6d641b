"""Telling players what happened at their table, and whether it is still news."""

from collections.abc import Iterable

from accounts.models import Notice
from accounts.services.notices import notify
from games.models import Game, Seat
from games.services.sittings import Sitting

Type = Notice.Type


def tell(sitting: Sitting, type: Notice.Type, seats: Iterable[Seat]) -> None:
    players = (seat.player for seat in seats if seat.player)
    notify(players, type, game=sitting.game.id, by_email=sitting.game.by_correspondence)


def is_current(notice: Notice) -> bool:
    games = Game.objects.filter(id__in=[notice.game])
    if notice.type == Type.INVITED:
        games = games.filter(
            status=Game.Status.OPEN, seats__player=notice.player, seats__joined=False
        )
    elif notice.type == Type.GAME_STARTED:
        games = games.filter(status=Game.Status.ACTIVE)
    elif notice.type in (Type.YOUR_TURN, Type.DEADLINE_NEAR):
        games = games.filter(waiting_for=notice.player, turn_started_at__lte=notice.at)
    return games.exists()
