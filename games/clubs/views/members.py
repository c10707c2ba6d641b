"""Joining and leaving a club, and managing its members."""

from uuid import UUID

from games.clubs.schemas.inputs import ClubInvitation, RoleChange, WholeClubQuery
from games.clubs.schemas.outputs import Club, ClubMember, member_of
from games.clubs.services import departures, members
from games.clubs.views.base import ClubEndpoint
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.fields import EmptyBody
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import each, page


class Joining(ClubEndpoint):
    @operation(
        "join_club",
        scope="play",
        body=ClubInvitation,
        query=ClubInvitation,
        answer=Club,
        refusals=["not_found", members.CLUB_FULL, members.TOO_MANY_CLUBS],
    )
    def post(self, id: UUID) -> Club:
        """Join a club by its code. If I am a member already, nothing changes."""
        code = self.body["invite_code"] or self.query["invite_code"]
        return self.show(members.join(club_id=id, player=self.player, invite_code=code))


class Leaving(ClubEndpoint):
    @operation("leave_club", scope="play", body=EmptyBody, status=204, refusals=["not_found"])
    def post(self, id: UUID) -> None:
        """Leave a club. I keep my own games, tournaments and records.

        For its owner this needs scope `account`. The longest-standing admin, or else member,
        then takes over. If there is none, the club is deleted.
        """
        if self.membership(id).role == members.Role.OWNER:
            self.require("account")
        departures.leave(club_id=id, player=self.player)


class Members(ClubEndpoint):
    @operation(
        "list_club_members",
        scope="read",
        query=WholeClubQuery,
        answer=Page[ClubMember],
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> Page[ClubMember]:
        """List a club's members, the longest-standing first."""
        everyone = self.membership(id).club.members.select_related("player")
        return page(self.request, self.query, [everyone], ["id"], each(member_of))


class OneMember(ClubEndpoint):
    @operation(
        "set_club_role",
        scope="account",
        body=RoleChange,
        answer=ClubMember,
        refusals=["not_found"],
        example={"role": "admin"},
    )
    def patch(self, id: UUID, username: str) -> ClubMember:
        """Change a member's role, as the owner. If I make another the owner, I become an admin."""
        return member_of(
            members.set_role(club_id=id, player=self.player, username=username, **self.body)
        )

    @operation("remove_club_member", scope="account", status=204, refusals=["not_found"])
    def delete(self, id: UUID, username: str) -> None:
        """Remove a member whose role is below mine. This replaces the club's code."""
        departures.remove(club_id=id, player=self.player, username=username)
