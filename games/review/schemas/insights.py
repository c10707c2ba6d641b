"""A player's luck and skill over their reviewed games."""

from typing import Annotated, Any, TypeAlias, cast
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import Avg, Count, F, Q, Sum
from django.db.models.functions import TruncMonth

from accounts.models import Player
from games.engine.rulesets import RULESETS
from games.review import models
from games.review.reasons import Code
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.http.answers import Output, Time, about
from tienlen_service.plumbing.http.fields import Choice, Input

RECENT_GAMES = 20
_MEANS = {"games": Count("id"), "mean_luck": Avg("luck"), "mean_loss": Avg("loss")}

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


def insights_of(player: Player, ruleset: str | None) -> Insights:
    """What the player's reviews add up to, under one rule set or under all."""
    under = Q(game__ruleset=ruleset) if ruleset else Q()
    every_game = models.Performance.objects.filter(player=player)
    games, drills = every_game.filter(under), models.Drill.objects.filter(under, player=player)
    month = TruncMonth("game__finished_at", tzinfo=ZoneInfo(player.time_zone))
    months = games.values(month=month).annotate(**_MEANS).order_by("month")
    newest = games.annotate(finished_at=F("game__finished_at")).order_by("-finished_at", "game")
    kinds = drills.exclude(kind="").values_list("kind").annotate(n=Count("id"), cost=Sum("loss"))
    rulesets = every_game.values_list("game__ruleset").annotate(n=Count("id"))
    return Insights(
        **_means(games.aggregate(**_MEANS)),
        months=[InsightMonth(f"{row['month']:%Y-%m}", **_means(row)) for row in months],
        recent=[InsightGame.of(row, game=row.game_id) for row in newest[:RECENT_GAMES]][::-1],
        mistakes=[
            MistakeKind(cast(Code, kind), count, round(cost, 3))
            for kind, count, cost in kinds.order_by("-n", "-cost", "kind")
        ],
        **drills.aggregate(
            drills=Count("id"), drills_due=Count("id", filter=Q(due_at__lte=clock.now()))
        ),
        rulesets=[name for name, _ in rulesets.order_by("-n", "game__ruleset")],
    )


def _means(row: Any) -> dict[str, Any]:
    """With no game, both are 0."""
    means = {name: round(row[f"mean_{name}"] or 0.0, 3) for name in ("luck", "loss")}
    return {"games": row["games"], **means}
