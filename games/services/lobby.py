"""Stops one host or address filling the list of open tables: those over a quota are listed last."""

from django.db.models import Count, Q
from django.utils.crypto import salted_hmac

from games.models import Game

SHARE_OF_A_HOST = 5
SHARE_OF_AN_ADDRESS = 20

ORDER = ("-within_share", "-created_at", "-id")


def enter(game: Game, address: str) -> None:
    """For a public table that is about to be saved. Its creator must be locked."""
    origin = address and salted_hmac("lobby", address, algorithm="sha256").hexdigest()[:16]
    ahead = Game.objects.filter(status=Game.Status.OPEN, private=False, within_share=True)
    taken = ahead.aggregate(
        host=Count("id", filter=Q(creator=game.creator_id)),
        address=Count("id", filter=Q(origin=origin) & ~Q(origin="")),
    )
    game.within_share = taken["host"] < SHARE_OF_A_HOST and taken["address"] < SHARE_OF_AN_ADDRESS
    game.origin = origin
