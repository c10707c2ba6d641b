"""The games that a list may show to a caller. `Sitting.check_visible` judges a single one."""

from django.db.models import Exists, OuterRef, Q

from accounts.models import Player
from games.clubs.models import clubs_of
from games.models import Seat


def visible_to(viewer: Player | None) -> Q:
    """A filter for games: public ones, those with a seat of the viewer's, and their clubs'."""
    if viewer is None:
        return Q(private=False)
    seated = Exists(Seat.objects.filter(game=OuterRef("pk"), player=viewer))
    return Q(private=False) | Q(seated) | Q(club__in=clubs_of(viewer))
