"""A finished game's review, for anyone who may read its record."""

from uuid import UUID

from django.http.response import HttpResponseBase

from games.review import services
from games.review.schemas import Review, review_of
from games.schemas.fields import InviteQuery
from games.views.base import GameEndpoint
from tienlen_service.plumbing.http.answers import respond
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

_REFUSALS = ("not_found", "not_finished")


class OneReview(GameEndpoint):
    @operation("get_review", scope=None, query=InviteQuery, answer=Review, refusals=_REFUSALS)
    def get(self, id: UUID) -> Review:
        """Get a finished game's review, once someone has asked for it."""
        review = services.find(sitting=self.visible(id))
        if review is None:
            raise Problem("not_found", say("Nobody has asked for a review of this game yet."))
        return review_of(review)

    @operation(
        "ask_for_review",
        scope=None,
        query=InviteQuery,
        answer=Review,
        status=202,
        other_answers=[(200, Review)],
        refusals=_REFUSALS,
        stateless=True,  # A repeat does nothing again, with a key or without.
    )
    def post(self, id: UUID) -> HttpResponseBase:
        """Ask for a finished game's review: 202 while it is queued, and 200 once it is ready."""
        asker = self.viewer.id if self.viewer else self.address
        review = services.ask(sitting=self.visible(id), asker=asker, address=self.address)
        return respond(review_of(review), 200 if review.findings else 202)
