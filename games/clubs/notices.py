"""What a club's members are told. Most of it is only in the feed."""

from accounts.notices.kinds import News, Subject, kind
from accounts.notices.models import Notice
from games.clubs.models import Member
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say

JOINED, REMOVED, DELETED = "club_joined", "club_removed", "club_deleted"
ROLE_CHANGED = "club_role_changed"

ROLES_IN_ONE_CLUB = Rate("notices of a role in one club", 3, 3600)


@kind(JOINED, Subject.CLUB, channels=[])
def joined(notice: Notice) -> None:
    """Someone has joined a club that the reader manages."""


@kind(REMOVED, Subject.CLUB, channels=[])
def removed(notice: Notice) -> None:
    """The reader was removed."""


@kind(DELETED, Subject.CLUB, channels=[])
def deleted(notice: Notice) -> None:
    """A club of the reader's is gone."""


def _not_a_nuisance(notice: Notice) -> bool:
    return ROLES_IN_ONE_CLUB.allows((notice.player_id, notice.club))


@kind(ROLE_CHANGED, Subject.CLUB, allowance=_not_a_nuisance)
def role_changed(notice: Notice) -> News | None:
    assert notice.club is not None
    member = Member.objects.filter(club=notice.club, player=notice.player).first()
    if member is None or not member.manages:
        return None
    title = (
        say("You now own the club {name}", name=member.club.name)
        if member.role == Member.Role.OWNER
        else say("You are now an admin of the club {name}", name=member.club.name)
    )
    text = say("You can invite people, remove members and set the club's rules.")
    return News(title, text, f"/clubs/{member.club_id}")
