"""A game's review."""

from typing import Annotated, Literal

from games.review import models
from games.review.findings import WRONG, Findings, JudgedMove, ReviewedSeat, cards_of
from games.review.positions import Position
from games.review.reasons import Code, Reason
from games.review.services import replays
from games.services.sittings import Sitting
from tienlen_service.plumbing.http.answers import Output, about
from tienlen_service.plumbing.language import say


class Why(Output):
    """What a mistake did that the best move would not have."""

    code: Code
    detail: Annotated[str, about("For a player to read, by `Accept-Language`.")]


class ReviewedMove(JudgedMove):
    """A play or pass that offered a choice, judged from what its seat could see."""

    why: Annotated[Why | None, about("Null unless it is a mistake whose position shows a reason.")]


class Review(Output):
    status: Literal["queued", "ready"]
    moves: Annotated[list[ReviewedMove], about("Empty until it is ready.")]
    seats: Annotated[list[ReviewedSeat], about("Empty until it is ready.")]


def why_of(reason: Reason | None) -> Why | None:
    return Why(reason.code, say(reason.detail)) if reason else None


def review_of(review: models.Review, sitting: Sitting) -> Review:
    """Reasons are not stored, so reviews of any age have them, in the reader's language."""
    findings: Findings | None = review.findings
    if not findings:
        return Review("queued", [], [])
    positions = replays.positions_of(sitting)
    moves = [_explained(move, positions[move["number"]]) for move in findings["moves"]]
    return Review("ready", moves, findings["seats"])


def _explained(move: JudgedMove, position: Position) -> ReviewedMove:
    is_mistake = move["verdict"] in WRONG
    reason = position.reason_against(cards_of(move["best"])) if is_mistake else None
    return {**move, "why": why_of(reason)}
