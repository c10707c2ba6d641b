"""A finished game's review, for anyone who may read its record, and what I learn from mine."""

from uuid import UUID

from django.http.response import HttpResponseBase

from accounts.views.base import Endpoint
from games.review import models
from games.review.schemas.drills import (
    Drill,
    DrillAnswer,
    DrillsQuery,
    MarkedAnswer,
    drills_of,
    marked_of,
)
from games.review.schemas.insights import Insights, InsightsQuery, insights_of
from games.review.schemas.review import Review, review_of
from games.review.services import drills, queue
from games.schemas.fields import RULE_CODES, InviteQuery
from games.views.base import GameEndpoint
from tienlen_service.plumbing.http.answers import Page, respond
from tienlen_service.plumbing.http.links import site_of
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import page
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

_REFUSALS = ("not_found", "not_finished")


class OneReview(GameEndpoint):
    @operation("get_review", scope=None, query=InviteQuery, answer=Review, refusals=_REFUSALS)
    def get(self, id: UUID) -> Review:
        """Get a finished game's review, once someone has asked for it."""
        sitting = self.visible(id)
        review = queue.find(sitting=sitting)
        if review is None:
            raise Problem("not_found", say("Nobody has asked for a review of this game yet."))
        return review_of(review, sitting)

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
        sitting = self.visible(id)
        review = queue.ask(sitting=sitting, asker=asker, address=self.address)
        return respond(review_of(review, sitting), 200 if review.findings else 202)


class MyDrills(Endpoint):
    @operation("list_drills", scope="read", query=DrillsQuery, answer=Page[Drill])
    def get(self) -> Page[Drill]:
        """List the positions in which a review found a mistake of mine, the first due first."""
        mine = models.Drill.objects.filter(player=self.player).select_related("game")
        if game := self.query.get("game"):
            mine = mine.filter(game=game)
        order = ("due_at", "game_id", "move")
        return page(self.request, self.query, [mine.defer("grades")], order, self.show)

    def show(self, rows: list[models.Drill]) -> list[Drill]:
        return drills_of(rows, site_of(self.request))


class DrillAnswers(Endpoint):
    @operation(
        "answer_drill",
        scope="play",
        body=DrillAnswer,
        answer=MarkedAnswer,
        refusals=["not_found", *RULE_CODES],
        example={"action": "play", "cards": ["9S", "9H"]},
    )
    def post(self, id: UUID) -> MarkedAnswer:
        """Answer a drill with a move.

        Any move that the review would not call a mistake is right. The drill then comes back after
        a day, and three times as late after each further right answer. After a wrong one it comes
        back in ten minutes. A move against the rules is refused, and counts as neither.
        """
        return self.mark(id, practice=self.body["practice"])

    def replay(self, made: UUID) -> MarkedAnswer:
        return self.mark(made, practice=True)

    def mark(self, id: UUID, *, practice: bool) -> MarkedAnswer:
        action, cards = self.body["action"], self.body["cards"]
        return marked_of(
            drills.answer(
                player=self.player, drill_id=id, action=action, cards=cards, practice=practice
            )
        )


class MyInsights(Endpoint):
    @operation("get_insights", scope="read", query=InsightsQuery, answer=Insights)
    def get(self) -> Insights:
        """Get my luck and loss a game over my reviewed games, and my commonest mistakes."""
        return insights_of(self.player, self.query.get("ruleset"))
