"""Clubs, their invitations, their members and their standings."""

import io
from typing import Any
from uuid import UUID

import segno
from django.http import HttpResponse

from accounts.signup.services import check_may_make_clubs
from accounts.views.base import Endpoint
from games.clubs.models import Member, is_member
from games.clubs.schemas.defaults import filled
from games.clubs.schemas.inputs import (
    ClubChange,
    ClubInvitation,
    NewClub,
    Period,
    RoleChange,
    StandingsQuery,
    WholeClubQuery,
)
from games.clubs.schemas.outputs import (
    Club,
    ClubMember,
    ClubStanding,
    club_of,
    invite_url,
    member_of,
    standing_of,
)
from games.clubs.services import access, departures, founding, members, standings
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.fields import EmptyBody
from tienlen_service.plumbing.http.links import site_of
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import PageQuery, each, page, page_of_list
from tienlen_service.plumbing.spreadsheets import csv_download

SVG = "image/svg+xml"


class ClubEndpoint(Endpoint):
    harmless_query = ("invite_code",)

    def membership(self, id: UUID) -> Member:
        return access.membership(id, self.player)

    def show(self, me: Member) -> Club:
        """The code lets people in, which a token that cannot manage the club must not do."""
        with_code = me.manages and self.credential.scope == "account"
        return club_of(me.club, me, site_of(self.request), with_code=with_code)

    def ranked(self, id: UUID) -> list[standings.Standing]:
        since, until = self.query.get("since"), self.query.get("until")
        return standings.standings_of(self.membership(id).club_id, since=since, until=until)

    def replay(self, made: UUID) -> Club:
        return self.show(self.membership(made))


class Clubs(ClubEndpoint):
    @operation("list_clubs", scope="read", query=PageQuery, answer=Page[Club])
    def get(self) -> Page[Club]:
        """List my clubs, in the order in which I joined them."""
        mine = Member.objects.filter(player=self.player).select_related("club")
        return page(self.request, self.query, [mine], ["id"], each(self.show))

    @operation(
        "create_club",
        scope="account",
        body=NewClub,
        answer=Club,
        status=201,
        refusals=[members.TOO_MANY_CLUBS, "not_found"],
        example={"name": "Nhà Nguyễn", "terms": {"ruleset": "southern", "stake": 5}},
    )
    def post(self) -> Club:
        """Make a club, which I then own."""
        check_may_make_clubs(self.player)
        return self.show(founding.create(player=self.player, **self.body))

    def with_defaults(self, body: Any) -> Any:
        return {"terms": {}} | body if isinstance(body, dict) else body


class OneClub(ClubEndpoint):
    @operation("get_club", scope=None, query=ClubInvitation, answer=Club, refusals=["not_found"])
    def get(self, id: UUID) -> Club:
        """Read a club of mine, or one whose code I hold."""
        if is_member(self.viewer, id):
            return self.show(self.membership(id))
        club = access.by_invitation(id, self.query["invite_code"])
        return club_of(club, None, site_of(self.request), with_code=False)

    @operation(
        "change_club",
        scope="account",
        body=ClubChange,
        answer=Club,
        refusals=["not_found"],
        example={"terms": {"stake": 10}},
    )
    def patch(self, id: UUID) -> Club:
        """Change a club, as its owner or an admin. Tables that are open keep their terms."""
        return self.show(founding.change(club_id=id, player=self.player, changes=self.body))

    @operation("delete_club", scope="account", status=204, refusals=["not_found"])
    def delete(self, id: UUID) -> None:
        """Delete a club and its standings, as its owner. Its games stay, and stay private."""
        founding.delete(club_id=id, player=self.player)

    def with_defaults(self, body: Any) -> Any:
        if not (isinstance(body, dict) and "terms" in body):
            return body
        usual = self.membership(self.kwargs["id"]).club.terms
        return body | {"terms": filled(body["terms"], usual)}


class QrCode(ClubEndpoint):
    @operation(
        "get_club_qr_code", scope="account", answer=bytes, media_type=SVG, refusals=["not_found"]
    )
    def get(self, id: UUID) -> HttpResponse:
        """Draw the club's `invite_url` as a QR code, for its owner or an admin."""
        me, image = self.membership(id), io.BytesIO()
        access.check_manages(me)
        code = segno.make_qr(invite_url(me.club, site_of(self.request)), error="m")
        code.save(image, kind="svg", scale=8, light="white")
        return HttpResponse(image.getvalue(), SVG)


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


class Standings(ClubEndpoint):
    @operation(
        "list_club_standings",
        scope="read",
        query=StandingsQuery,
        answer=Page[ClubStanding],
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> Page[ClubStanding]:
        """List all who have played in the club's games or on its sheets, best first."""
        return page_of_list(self.request, self.query, list(map(standing_of, self.ranked(id))))


class StandingsFile(ClubEndpoint):
    @operation(
        "get_club_standings_csv",
        scope="read",
        query=Period,
        answer=str,
        media_type="text/csv",
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> HttpResponse:
        """Download the standings as CSV."""
        return csv_download(standings.as_csv(self.ranked(id)), "club-standings.csv")
