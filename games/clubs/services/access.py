"""Finding a club for those who may know of it. To anyone else it does not exist."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from accounts.models import Player
from games.clubs.models import Club, Member
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, not_found


def membership(club_id: UUID, player: Player) -> Member:
    """With its `club`."""
    member = Member.objects.filter(club=club_id, player=player).select_related("club").first()
    if member is None:
        raise not_found()
    return member


def invited_to(invite_code: str) -> Club | None:
    """A suspended owner whom nobody could take over from invites nobody."""
    return Club.objects.filter(
        invite_code=invite_code.strip(),
        members__role=Member.Role.OWNER,
        members__player__is_active=True,
    ).first()


def by_invitation(club_id: UUID, invite_code: str) -> Club:
    club = invited_to(invite_code)
    if club is None or club.id != club_id:
        raise not_found()
    return club


@contextmanager
def locked(club_id: UUID) -> Iterator[Club]:
    with writing():
        club = Club.objects.select_for_update(no_key=True).filter(id=club_id).first()
        if club is None:
            raise not_found()
        yield club


@contextmanager
def as_member(club_id: UUID, player: Player) -> Iterator[Member]:
    """The player's membership, under the club's lock."""
    with locked(club_id):
        yield membership(club_id, player)


def check_manages(member: Member) -> None:
    if not member.manages:
        raise Problem("forbidden", say("Only the club's owner and admins can do this."))


def check_owns(member: Member) -> None:
    if member.role != Member.Role.OWNER:
        raise Problem("forbidden", say("Only the club's owner can do this."))
