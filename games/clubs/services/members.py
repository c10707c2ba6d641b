"""Joining a club, and its members' roles."""

from uuid import UUID

from accounts.models import Player
from accounts.moderation.models import Block
from accounts.moderation.services import blocks
from accounts.notices.services.outbox import notify
from accounts.services import players
from accounts.services.locks import locked_player
from games.clubs import notices
from games.clubs.models import Club, Member, clubs_of
from games.clubs.services import access
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, invalid, new_code, not_found

Role = Member.Role

MAX_MEMBERS = 500
MAX_CLUBS = 20
CLUB_FULL = new_code("club_full", 409)
TOO_MANY_CLUBS = new_code("too_many_clubs", 409)


def join(*, club_id: UUID, player: Player, invite_code: str) -> Member:
    """One who is a member already stays as they are."""
    with access.locked(club_id) as club:
        if member := club.members.filter(player=player).first():
            return member
        access.by_invitation(club_id, invite_code)
        managers = list(club.members.exclude(role=Role.MEMBER).select_related("player"))
        if blocks.is_blocked(player.id, by=[m.player_id for m in managers if m.role == Role.OWNER]):
            raise Problem("forbidden", say("This club's owner has blocked you."))
        if club.members.count() >= MAX_MEMBERS:
            raise Problem(
                CLUB_FULL, say("This club is full: it has {most} members.", most=MAX_MEMBERS)
            )
        member = admit(club, player, Role.MEMBER)
        deaf = set(Block.objects.filter(blocked=player).values_list("player", flat=True))
        readers = [manager.player for manager in managers if manager.player_id not in deaf]
        notify(readers, notices.JOINED, about=club.id, by=player.id)
    return member


def admit(club: Club, player: Player, role: Role) -> Member:
    """The club must be locked, or new. The player's lock guards their count of clubs."""
    with locked_player(player.id) as player:
        players.check_active(player)
        if clubs_of(player).count() >= MAX_CLUBS:
            raise Problem(
                TOO_MANY_CLUBS,
                say("You are in {most} clubs already. Leave one first.", most=MAX_CLUBS),
            )
        return Member.objects.create(club=club, player=player, role=role)


def named(club: Club, username: str) -> Member:
    whom = Player.objects.identified_by(username)
    member = club.members.filter(player__in=whom).select_related("player").first()
    if member is None:
        raise not_found()
    return member


def set_role(*, club_id: UUID, player: Player, username: str, role: str) -> Member:
    """An owner who names another becomes an admin."""
    with access.as_member(club_id, player) as me:
        access.check_owns(me)
        member = named(me.club, username)
        if member.role == role:
            return member
        if member == me:
            raise invalid("role", say("A club needs an owner. Make another member its owner."))
        if role != Role.MEMBER and not member.player.is_active:
            raise invalid("role", say("This account is suspended or deleted."))
        if role == Role.OWNER:
            me.role = Role.ADMIN
            me.save()
        appoint(member, role, by=player.id)
    return member


def appoint(member: Member, role: str, *, by: UUID | None = None) -> None:
    """The club must be locked."""
    member.role = role
    member.save()
    notify([member.player], notices.ROLE_CHANGED, about=member.club_id, by=by)
