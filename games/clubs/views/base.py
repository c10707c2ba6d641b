"""What the club routes share."""

from uuid import UUID

from accounts.views.base import Endpoint
from games.clubs.models import Member
from games.clubs.schemas.outputs import Club, club_of
from games.clubs.services import access
from tienlen_service.plumbing.http.links import site_of


class ClubEndpoint(Endpoint):
    harmless_query = ("invite_code",)

    def membership(self, id: UUID) -> Member:
        return access.membership(id, self.player)

    def show(self, me: Member) -> Club:
        """The code lets people in, which a token that cannot manage the club must not do."""
        with_code = me.manages and self.credential.scope == "account"
        return club_of(me.club, me, site_of(self.request), with_code=with_code)

    def replay(self, made: UUID) -> Club:
        return self.show(self.membership(made))
