"""The games that a list's filters pick, of those that its caller may see."""

from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import Player
from accounts.views.base import Endpoint
from games.models import Game, Seat
from games.services.visibility import visible_to

_COLUMNS = {
    "status": "status",
    "ruleset": "ruleset",
    "series": "series",
    "club": "club",
    "since": "created_at__gte",
    "until": "created_at__lt",
    "finished_since": "finished_at__gte",
}
_MY_SEATS = {"mine": {"joined": True}, "invited": {"joined": False, "unfinished": True}}


def matching(view: Endpoint) -> QuerySet[Game]:
    """For a view whose query has the fields of `GameFilters`."""
    filters = view.query
    games = Game.objects.filter(
        **{column: filters[name] for name, column in _COLUMNS.items() if name in filters}
    )
    if "player" in filters:
        named = Player.objects.identified_by(filters["player"])
        games = games.filter(_with_seat(player__in=named, joined=True))
    for name in _MY_SEATS.keys() & filters.keys():
        mine = _with_seat(player=view.player, **_MY_SEATS[name])
        games = games.filter(mine if filters[name] else ~mine)
    return games.filter(visible_to(view.viewer))


def _with_seat(**seat: Any) -> Q:
    return Q(id__in=Seat.objects.filter(**seat).values("game"))
