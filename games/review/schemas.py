"""A game's review."""

from typing import Annotated, Literal

from games.review import models
from games.review.findings import ReviewedMove, ReviewedSeat
from tienlen_service.plumbing.http.answers import Output, about


class Review(Output):
    status: Literal["queued", "ready"]
    moves: Annotated[list[ReviewedMove], about("Empty until it is ready.")]
    seats: Annotated[list[ReviewedSeat], about("Empty until it is ready.")]


def review_of(review: models.Review) -> Review:
    return Review("ready", **review.findings) if review.findings else Review("queued", [], [])
