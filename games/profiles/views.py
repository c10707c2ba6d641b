"""A player's rating over time, and their record against another."""

from accounts.ratings import models
from accounts.views.base import Endpoint, player_named
from games.profiles import services
from games.profiles.schemas import RatingStep, Versus, step_of
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import PageQuery, page
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import invalid


class Ratings(Endpoint):
    @operation(
        "list_ratings", scope=None, query=PageQuery, answer=Page[RatingStep], refusals=["not_found"]
    )
    def get(self, username: str) -> Page[RatingStep]:
        """List a player's rating after each rated game, newest first."""
        steps = models.RatingStep.objects.filter(player=player_named(username))
        return page(self.request, self.query, [steps], ["-number"], self._show)

    def _show(self, steps: list[models.RatingStep]) -> list[RatingStep]:
        visible = services.visible_among([step.game for step in steps], self.viewer)
        return [step_of(step, visible=step.game in visible) for step in steps]


class HeadToHead(Endpoint):
    @operation("get_versus", scope=None, answer=Versus, refusals=["not_found"])
    def get(self, username: str, other: str) -> Versus:
        """Compare two players, over their finished games together that I may see."""
        first, second = player_named(username), player_named(other)
        if first == second:
            raise invalid("other", say("Name two different players."))
        return Versus(**services.versus(first, second, viewer=self.viewer))
