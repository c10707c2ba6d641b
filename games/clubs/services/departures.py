"""Leaving a club, being removed from it, and who takes over when its owner goes."""

from contextlib import suppress
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import Signal

from accounts.models import Player
from accounts.notices.services.outbox import notify
from accounts.services.locks import locked_player, wake
from games.clubs import notices
from games.clubs.models import Member, new_invite_code
from games.clubs.services import access, members, scores
from games.models import Game, Seat
from games.services import seating, sittings, tables
from tienlen_service.plumbing.db.sweeping import BATCH
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

Role = Member.Role

member_removed = Signal()
"""Sent with `club_id` and `player` after a removal has committed."""


def leave(*, club_id: UUID, player: Player) -> None:
    with access.as_member(club_id, player) as me:
        _drop(me)


def remove(*, club_id: UUID, player: Player, username: str) -> None:
    """The code is replaced, as the member may have kept it."""
    with access.as_member(club_id, player) as me:
        access.check_manages(me)
        member = members.named(me.club, username)
        if not me.outranks(member):
            raise Problem("forbidden", say("You can remove only those whose role is below yours."))
        _drop(member)
        me.club.invite_code = new_invite_code()
        me.club.save()
        notify([member.player], notices.REMOVED, about=club_id, by=player.id)
        removal = {"club_id": club_id, "player": member.player}
        transaction.on_commit(lambda: member_removed.send_robust(Member, **removal))


def shut_out_of_tables(*, club_id: UUID, player: Player, **_: object) -> None:
    """The open ones get new links, and those that the removed member hosts leave the club."""
    waiting = Game.objects.filter(club=club_id, status=Game.Status.OPEN)
    for id in list(waiting.values_list("id", flat=True)):
        with sittings.locked(id) as sitting:
            if (game := sitting.game).status == Game.Status.OPEN:
                game.invite_code = new_invite_code()
                if game.creator_id == player.id:
                    game.club = None
                seating.changed(sitting)


def see_off(player_id: UUID, **_: object) -> None:
    """After a suspension or a deletion."""
    _see_off(Member.objects.filter(player=player_id))


def see_off_leftovers() -> None:
    """Those whom `see_off` missed, in a crash, or for want of anyone to take over."""
    _see_off(Member.objects.all())


def _see_off(memberships: QuerySet[Member]) -> None:
    """A deleted account leaves. A suspended one may return, so it only gives up what it owns."""
    active = Member.objects.filter(club=OuterRef("club"), player__is_active=True)
    due = memberships.filter(
        Q(player__username=None) | Q(Exists(active), role=Role.OWNER), player__is_active=False
    )
    for id, club_id in list(due.values_list("id", "club")[:BATCH]):
        # The club may have been deleted meanwhile.
        with suppress(Problem), access.locked(club_id):
            for member in due.filter(id=id).select_related("player"):
                if member.player.username is None:
                    _drop(member)
                else:
                    _hand_over(member)


def _drop(member: Member) -> None:
    """The last to go takes the club along."""
    club = member.club
    if member.role == Role.OWNER and not _hand_over(member):
        scores.delete_with(club)
    else:
        member.delete()
        transaction.on_commit(lambda: _decline_invitations(club.id, member.player), robust=True)
    # Their streams of the club's games are then authorised afresh, and end.
    with locked_player(member.player_id) as player:
        wake(player)


def _hand_over(owner: Member) -> bool:
    """To the longest-standing admin, or else member. False if there is nobody else."""
    others = owner.club.members.exclude(id=owner.id).select_related("player")
    heir = min(others, key=lambda m: (not m.player.is_active, not m.manages, m.id), default=None)
    if heir:
        owner.role = Role.MEMBER
        owner.save()
        members.appoint(heir, Role.OWNER)
    return heir is not None


def _decline_invitations(club_id: UUID, player: Player) -> None:
    """A seat that is kept would still show them its table."""
    kept = Seat.objects.filter(player=player, unfinished=True, joined=False, game__club=club_id)
    for game_id in kept.values_list("game", flat=True):
        # The table may have been cancelled meanwhile.
        with suppress(Problem):
            tables.leave(game_id=game_id, player=player)
