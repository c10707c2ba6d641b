"""A player's luck and skill over their reviewed games."""

from typing import Annotated, TypeAlias
from uuid import UUID

from games.engine.rulesets import RULESETS
from games.review.reasons import Code
from games.review.services.insights import RECENT_GAMES, Reviewed, Row
from tienlen_service.plumbing.clock import rfc3339
from tienlen_service.plumbing.http.answers import Output, Time, about
from tienlen_service.plumbing.http.fields import Choice, Input

Luck: TypeAlias = Annotated[float, about("The stakes that my hand was worth as dealt, a game.")]
Loss: TypeAlias = Annotated[float, about("The stakes that my moves cost, a game.")]


class InsightsQuery(Input):
    ruleset = Choice([*RULESETS], required=False, help_text="Rule sets pay very different stakes.")


class InsightMonth(Output):
    month: Annotated[str, about("Such as `2026-03`, in my time zone.")]
    games: int
    luck: Luck
    loss: Loss


class InsightGame(Output):
    game: UUID
    finished_at: Time
    luck: Luck
    loss: Loss


class MistakeKind(Output):
    code: Code
    count: int
    loss: Annotated[float, about("The stakes that they cost together.")]


class Insights(Output):
    games: Annotated[int, about("How many of my games have been reviewed.")]
    luck: Luck
    loss: Loss
    months: Annotated[list[InsightMonth], about("Those with a game, oldest first.")]
    recent: Annotated[list[InsightGame], about(f"The last {RECENT_GAMES} games, oldest first.")]
    mistakes: Annotated[list[MistakeKind], about("Those that have a `why`, commonest first.")]
    drills: int
    drills_due: int
    rulesets: Annotated[list[str], about("Of all my reviewed games, the most played first.")]


def insights_of(reviewed: Reviewed) -> Insights:
    return Insights(
        **_means(reviewed.means()),
        months=[InsightMonth(f"{row['month']:%Y-%m}", **_means(row)) for row in reviewed.months()],
        recent=[
            InsightGame(row["game"], rfc3339(row["finished_at"]), row["luck"], row["loss"])
            for row in reviewed.recent()
        ],
        mistakes=[
            MistakeKind(row["kind"], row["count"], round(row["cost"], 3))
            for row in reviewed.mistakes()
        ],
        **reviewed.drills(),
        rulesets=reviewed.rulesets(),
    )


def _means(row: Row) -> Row:
    """With no game, both are 0."""
    means = {name: round(row[f"mean_{name}"] or 0.0, 3) for name in ("luck", "loss")}
    return {"games": row["games"], **means}
