"""Finding a club for those who may know of it. To anyone else it does not exist."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from accounts.models import Player
from games.clubs.models import Club, Member
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.problems import not_found


def membership(club_id: UUID, player: Player) -> Member:
    """With its `club`."""
    member = Member.objects.filter(club=club_id, player=player).select_related("club").first()
    if member is None:
        raise not_found()
    return member


def invited_to(invite_code: str) -> Club | None:
    return Club.objects.filter(invite_code=invite_code.strip()).first()


@contextmanager
def locked(club_id: UUID) -> Iterator[Club]:
    with writing():
        club = Club.objects.select_for_update(no_key=True).filter(id=club_id).first()
        if club is None:
            raise not_found()
        yield club
