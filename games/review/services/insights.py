"""What a player's reviews add up to."""

from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Avg, Count, F, Q, QuerySet, Sum
from django.db.models.functions import TruncMonth

from accounts.models import Player
from games.review.models import Drill, Performance
from games.review.services.drills import drills_of
from tienlen_service.plumbing import clock

RECENT_GAMES = 20
_MEANS = {"games": Count("id"), "mean_luck": Avg("luck"), "mean_loss": Avg("loss")}

Row = dict[str, Any]


class Reviewed:
    """A player's reviewed games, under one rule set or under all."""

    def __init__(self, player: Player, ruleset: str | None) -> None:
        under = Q(game__ruleset=ruleset) if ruleset else Q()
        self._player = player
        self._games: QuerySet[Performance] = Performance.objects.filter(under, player=player)
        self._drills: QuerySet[Drill] = drills_of(player).filter(under)

    def means(self) -> Row:
        return self._games.aggregate(**_MEANS)

    def months(self) -> list[Any]:
        month = TruncMonth("game__finished_at", tzinfo=ZoneInfo(self._player.time_zone))
        return list(self._games.values(month=month).annotate(**_MEANS).order_by("month"))

    def recent(self) -> list[Any]:
        games = self._games.values("game", "luck", "loss", finished_at=F("game__finished_at"))
        return list(games.order_by("-finished_at", "game")[:RECENT_GAMES])[::-1]

    def mistakes(self) -> list[Any]:
        kinds = self._drills.exclude(kind="").values("kind")
        counted = kinds.annotate(count=Count("id"), cost=Sum("loss"))
        return list(counted.order_by("-count", "-cost", "kind"))

    def drills(self) -> Row:
        due = Count("id", filter=Q(due_at__lte=clock.now()))
        return self._drills.aggregate(drills=Count("id"), drills_due=due)

    def rulesets(self) -> list[str]:
        """All that the player has a reviewed game of, the most played first."""
        played = Performance.objects.filter(player=self._player).values(name=F("game__ruleset"))
        return [row["name"] for row in played.annotate(n=Count("id")).order_by("-n", "name")]
