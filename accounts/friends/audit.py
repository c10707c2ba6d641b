"""The friendships' part of `tienlen audit`."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q

from accounts.friends.models import Friendship
from accounts.moderation.models import Block

Status = Friendship.Status

_OTHER_SIDE = {
    Status.FRIEND: Status.FRIEND,
    Status.ASKED: Status.ASKING,
    Status.ASKING: Status.ASKED,
}


def faults() -> Iterator[str]:
    mirror = Friendship.objects.filter(player=OuterRef("other"), other=OuterRef("player"))
    blocks = Block.objects.filter(player=OuterRef("player"), blocked=OuterRef("other"))
    two_sided = Q()
    for mine, theirs in _OTHER_SIDE.items():
        two_sided |= Q(Exists(mirror.filter(status=theirs)), status=mine)
    for wrong, fault in (
        (~two_sided, "does not match the other side"),
        (Q(Exists(blocks)), "has outlasted a block"),
        (Q(player__username=None), "has outlasted the account"),
    ):
        for player, other in Friendship.objects.filter(wrong).values_list("player", "other"):
            yield f"player {player}: the friendship with {other} {fault}"
