"""A player's games, as far as one viewer may see them."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import OuterRef, Q, Subquery

from accounts.models import Player
from games.engine.state import Payment
from games.models import Game, Seat
from games.services.visibility import visible_to


def visible_among(games: Collection[UUID], viewer: Player | None) -> set[UUID]:
    return set(Game.objects.filter(visible_to(viewer), id__in=games).values_list("id", flat=True))


def versus(player: Player, other: Player, *, viewer: Player | None) -> dict[str, int]:
    seats = Seat.objects.filter(game=OuterRef("id"))
    shared = Game.objects.filter(
        visible_to(viewer),
        Q(id__in=Seat.objects.filter(player=player).values("game")),
        Q(id__in=Seat.objects.filter(player=other).values("game")),
        status=Game.Status.FINISHED,
    )
    numbers = (Subquery(seats.filter(player=each).values("number")) for each in (player, other))
    rows = shared.values_list(*numbers, "snapshot__places", "snapshot__result")
    games = ahead = behind = stakes = 0
    for mine, theirs, places, (_, payments) in rows.iterator():
        games += 1
        ahead += places[mine] < places[theirs]
        behind += places[mine] > places[theirs]
        for paid in (Payment(*each) for each in payments):
            if {paid.payer, paid.payee} == {mine, theirs}:
                stakes += paid.stakes if paid.payee == mine else -paid.stakes
    return {"games": games, "ahead": ahead, "behind": behind, "stakes": stakes}
