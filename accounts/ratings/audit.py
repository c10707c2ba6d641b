"""The ratings' part of `tienlen audit`."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q

from accounts.models import Player
from accounts.ratings.models import RatingStep


def faults() -> Iterator[str]:
    steps = RatingStep.objects.filter(player=OuterRef("id"))
    last = steps.filter(number=OuterRef("rated_games"), rating=OuterRef("rating"))
    wrong = Player.objects.filter(Q(Exists(steps)) & ~Exists(last))
    for id in wrong.values_list("id", flat=True):
        yield f"player {id}: the rating is not the one after the last rated game"
