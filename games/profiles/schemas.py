"""A rating's history, and a head-to-head."""

from datetime import date
from typing import Annotated
from uuid import UUID

from accounts.ratings import models
from tienlen_service.plumbing.http.answers import Output, Time, about


class RatingStep(Output):
    """A rating after one rated game."""

    rating: int
    change: int
    day: Annotated[date, about("In UTC.")]
    game: Annotated[UUID | None, about("Null if I may not see it.")]
    at: Annotated[Time | None, about("Null if I may not see the game.")]


def step_of(step: models.RatingStep, *, visible: bool) -> RatingStep:
    hidden = {} if visible else {"game": None, "at": None}
    return RatingStep.of(step, day=step.at.date(), **hidden)


class Versus(Output):
    """The first player's record against the second."""

    games: int
    ahead: Annotated[int, about("Games in which the first had the better place.")]
    behind: int
    stakes: Annotated[int, about("What the second paid the first, less what went the other way.")]
