"""Blocking a player. Tables, invitations and tournaments check blocks here."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction
from django.dispatch import Signal

from accounts.friends import services as friends
from accounts.moderation.models import Block
from accounts.services import players
from accounts.services.locks import locked_player, wake
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, invalid, new_code

MAX_BLOCKS = 1000
TOO_MANY_BLOCKS = new_code("too_many_blocks", 409)

player_blocked = Signal()
"""Sent with `player_id` and `blocked_id` after a block has committed."""


def block(*, player_id: UUID, blocked_id: UUID) -> None:
    if blocked_id == player_id:
        raise invalid("username", say("You cannot block yourself."))
    with locked_player(player_id) as player:
        players.check_active(player)
        mine = Block.objects.filter(player=player)
        if mine.exclude(blocked=blocked_id).count() >= MAX_BLOCKS:
            raise Problem(
                TOO_MANY_BLOCKS,
                say("You can block at most {most:,} players. Unblock one first.", most=MAX_BLOCKS),
            )
        Block.objects.get_or_create(player=player, blocked_id=blocked_id)
        friends.between(player_id, blocked_id).delete()
        wake(player)
        transaction.on_commit(
            lambda: player_blocked.send_robust(Block, player_id=player_id, blocked_id=blocked_id)
        )


def unblock(*, player_id: UUID, blocked_id: UUID) -> None:
    with locked_player(player_id) as player:
        Block.objects.filter(player=player, blocked=blocked_id).delete()
        wake(player)


def is_blocked(player_id: UUID, *, by: Iterable[UUID]) -> bool:
    """By any of them."""
    return Block.objects.filter(player__in=by, blocked=player_id).exists()
