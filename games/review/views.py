"""A finished game's review, for anyone who may read its record."""

from typing import Annotated, Literal
from uuid import UUID

from django.http.response import HttpResponseBase

from games.api.endpoint import GameEndpoint
from games.api.fields import InviteQuery
from games.review import models, services
from games.review.findings import ReviewedMove, ReviewedSeat
from tienlen_service.plumbing.http.answers import Output, about, respond
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

_REFUSALS = ("not_found", "not_finished")


class Review(Output):
    status: Literal["queued", "ready"]
    moves: Annotated[list[ReviewedMove], about("Empty until it is ready.")]
    seats: Annotated[list[ReviewedSeat], about("Empty until it is ready.")]


class OneReview(GameEndpoint):
    @operation("get_review", scope=None, query=InviteQuery, answer=Review, refusals=_REFUSALS)
    def get(self, id: UUID) -> Review:
        """Get a finished game's review, once someone has asked for it."""
        review = services.find(sitting=self.visible(id))
        if review is None:
            raise Problem("not_found", say("Nobody has asked for a review of this game yet."))
        return _shown(review)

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
        return respond(_shown(review), 200 if review.findings else 202)


def _shown(review: models.Review) -> Review:
    return Review("ready", **review.findings) if review.findings else Review("queued", [], [])
