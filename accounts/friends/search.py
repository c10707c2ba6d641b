"""Finding players by the start of their name."""

from django.db.models import Exists, OuterRef, QuerySet

from accounts import names
from accounts.friends.models import Friendship
from accounts.models import Player
from accounts.moderation.models import Block
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import invalid

ORDER = ("username_search", "id")


def sources(typed: str, viewer: Player | None) -> list[QuerySet[Player]]:
    """The listed, and apart from them the viewer's other friends, so that each has its index."""
    if not (key := names.search_key_of(typed)):
        raise invalid("q", say("Give the first letters of a name."))
    # No hexadecimal digit comes after "g".
    starts_so = {"username_search__gte": key, "username_search__lt": f"{key}g"}
    listed = Player.objects.listed().filter(**starts_so)
    if viewer is None:
        return [listed]
    friends = Friendship.objects.filter(player=viewer, status=Friendship.Status.FRIEND)
    unlisted = Player.objects.filter(
        ~Exists(listed.filter(id=OuterRef("id"))),
        id__in=friends.values("other"),
        is_active=True,
        **starts_so,
    )
    return [listed.exclude(id__in=Block.objects.filter(blocked=viewer).values("player")), unlisted]
