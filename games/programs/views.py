"""Becoming a program, and finding one to play."""

from accounts import models
from accounts.ratings.schemas import Profile, profile_of
from accounts.ratings.views import BEST_FIRST
from accounts.schemas.me import Me, me_of
from accounts.services import online
from accounts.views.base import Endpoint
from accounts.views.me import AnswersWithMe
from games.programs import services
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.fields import EmptyBody
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import PageQuery, each, page


class MyProgram(AnswersWithMe):
    @operation(
        "become_program", scope="account", body=EmptyBody, answer=Me, refusals=[services.HAS_PLAYED]
    )
    def post(self) -> Me:
        """Mark my account as a program's, for good.

        It must be a full account that has never sat at a table. It becomes `listed`, unless that
        is false.
        """
        return me_of(services.become_program(player=self.player), for_app=self.is_app)


class Programs(Endpoint):
    @operation("list_programs", scope=None, query=PageQuery, answer=Page[Profile])
    def get(self) -> Page[Profile]:
        """List the listed programs that are online, best first.

        One is online while it has a stream or a long poll open, or a webhook that is switched on.
        """
        here = models.Player.objects.listed().filter(online.now(), program=True)
        return page(self.request, self.query, [here], BEST_FIRST, each(profile_of))
