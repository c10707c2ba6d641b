"""Friends, and the search for players."""

from typing import Annotated

from rest_framework import serializers

from accounts import names
from accounts.friends.models import Friendship
from accounts.schemas.fields import Username
from accounts.schemas.players import Player
from tienlen_service.plumbing.http.answers import Output, about, one_of
from tienlen_service.plumbing.http.fields import Choice, FreeText
from tienlen_service.plumbing.http.paging import PageQuery


class Friend(Output):
    player: Player
    status: Annotated[
        str,
        one_of(Friendship.Status.values),
        about("`asked` if I have asked them, and `asking` if they have asked me."),
    ]
    online: Annotated[bool | None, about("Null unless they are a friend.")]


def friend_of(side: Friendship) -> Friend:
    """`side` comes from `services.seen_by`."""
    hidden = {} if side.status == Friendship.Status.FRIEND else {"online": None}
    return Friend.of(side, player=Player.of(side.other), **hidden)


class FriendsQuery(PageQuery):
    status = Choice(Friendship.Status.values, required=False)
    online = serializers.BooleanField(required=False, help_text="Friends who are, or are not.")
    player = Username(required=False, help_text="Only this one: a username or an id.")


class SearchQuery(PageQuery):
    q = FreeText(
        max_length=names.MAX_LENGTH,
        help_text="The start of a name, in any case, with or without tone marks.",
    )
