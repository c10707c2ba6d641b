"""Asking for a friendship, accepting it and ending it."""

import math
from datetime import timedelta
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import receiver

from accounts.friends.models import Friendship, Request
from accounts.models import Player
from accounts.moderation.models import Block
from accounts.notices.services import feed
from accounts.services import online, players
from accounts.services.locks import locked_players
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, invalid, new_code

Status = Friendship.Status

MAX_FRIENDS = 1000
"""With those whom I have asked. Those who ask me do not count, or they could crowd others out."""
REQUESTS_A_DAY = 100
REQUESTS_TO_ONE = 3
KEEP_REQUESTS_FOR = timedelta(days=30)
"""The period of `REQUESTS_TO_ONE`."""
_DAY = timedelta(hours=24)

REQUESTED, ACCEPTED = "friend_request", "friend_accepted"
TOO_MANY_FRIENDS = new_code("too_many_friends", 409)


def seen_by(player: Player) -> QuerySet[Friendship]:
    """The player's friendships and requests, each with `online`. Suspended players are hidden."""
    is_online = Exists(Player.objects.filter(online.now(), id=OuterRef("other")))
    sides = Friendship.objects.filter(player=player, other__is_active=True)
    return sides.select_related("other").annotate(online=is_online)


def befriend(*, player_id: UUID, other_id: UUID) -> Friendship:
    """Asks, or accepts if the other has asked. A repeat does nothing."""
    if other_id == player_id:
        raise invalid("username", say("You cannot be your own friend."))
    with locked_players([player_id, other_id]) as locked:
        player, other = locked[player_id], locked[other_id]
        players.check_active(player)
        _check_welcome(player, other)
        mine = seen_by(player).filter(other=other)
        status = mine.values_list("status", flat=True).first()
        if status in (None, Status.ASKING):
            _check_room(player)
            (_accept if status else _ask)(player, other)
            online.begin(player)
        return mine.get()


def end(*, player_id: UUID, other_id: UUID) -> None:
    """Declines, withdraws or ends, and tells nobody."""
    with locked_players([player_id, other_id]):
        between(player_id, other_id).delete()


def between(*pair: UUID) -> QuerySet[Friendship]:
    return Friendship.objects.filter(player__in=sorted(pair), other__in=sorted(pair))


@receiver(players.erasing)
def _forget(player: Player, **_: object) -> None:
    Friendship.objects.filter(Q(player=player) | Q(other=player)).delete()
    Request.objects.filter(Q(asker=player) | Q(asked=player)).delete()


def _ask(player: Player, other: Player) -> None:
    made = Request.objects.filter(asker=player)
    again = made.filter(asked=other)
    _limit(made, REQUESTS_A_DAY, _DAY, say("You have sent too many friend requests today."))
    why = say("You have asked {name} too often. They can still ask you.", name=other.username)
    _limit(again, REQUESTS_TO_ONE, KEEP_REQUESTS_FOR, why)
    if not again.filter(at__gt=clock.now() - _DAY).exists():
        feed.add(other, REQUESTED, player_id=player.id)
    Request.objects.create(asker=player, asked=other)
    Friendship.objects.create(player=player, other=other, status=Status.ASKED)
    Friendship.objects.create(player=other, other=player, status=Status.ASKING)


def _accept(player: Player, other: Player) -> None:
    between(player.id, other.id).update(status=Status.FRIEND, since=clock.now())
    feed.add(other, ACCEPTED, player_id=player.id)


def _limit(requests: QuerySet[Request], most: int, period: timedelta, why: str) -> None:
    now = clock.now()
    latest = list(requests.filter(at__gt=now - period).order_by("-at")[:most])
    if len(latest) == most:
        wait = latest[-1].at + period - now
        raise Problem("throttled", why, retry_after=math.ceil(wait.total_seconds()))


def _check_welcome(player: Player, other: Player) -> None:
    name = other.username
    if Block.objects.filter(player=player, blocked=other).exists():
        raise Problem("forbidden", say("You have blocked {name}. Unblock them first.", name=name))
    if not other.is_active or Block.objects.filter(player=other, blocked=player).exists():
        raise Problem("forbidden", say("{name} takes no friend requests from you.", name=name))


def _check_room(player: Player) -> None:
    mine = Friendship.objects.filter(player=player, other__is_active=True)
    if mine.exclude(status=Status.ASKING).count() >= MAX_FRIENDS:
        why = say("You can have at most {most:,} friends and requests.", most=MAX_FRIENDS)
        raise Problem(TOO_MANY_FRIENDS, why)
