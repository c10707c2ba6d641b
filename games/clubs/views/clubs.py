"""Making, reading, changing and deleting clubs, and their invitations."""

import io
from typing import Any
from uuid import UUID

import segno
from django.http import HttpResponse

from accounts.signup.services import check_may_make_clubs
from games.clubs.models import Member, is_member
from games.clubs.schemas.defaults import filled
from games.clubs.schemas.inputs import ClubChange, ClubInvitation, NewClub
from games.clubs.schemas.outputs import Club, club_of, invite_url
from games.clubs.services import access, founding
from games.clubs.services.members import TOO_MANY_CLUBS
from games.clubs.views.base import ClubEndpoint
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.links import site_of
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import PageQuery, each, page

SVG = "image/svg+xml"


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
        refusals=[TOO_MANY_CLUBS, "not_found"],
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
