"""The ratings of the house's bots, which share the programs' ladder.

A level sits at many tables at once. So that they do not all wait for its row, each game only
queues its result, and the sweep rates those in order.
"""

from collections.abc import Collection
from uuid import NAMESPACE_OID, uuid5

from django.dispatch import receiver

from accounts.ratings import skill
from accounts.ratings.models import Level, LevelResult
from tienlen_service.plumbing.db.sweeping import sweeping
from tienlen_service.plumbing.db.transactions import try_lock_name, writing

_RESULTS_A_SWEEP = 200


def named(names: Collection[str]) -> dict[str, Level]:
    """One that has not been rated yet is new, and not saved."""
    stored = Level.objects.in_bulk(names, field_name="name")
    return {
        name: stored.get(name) or Level(id=uuid5(NAMESPACE_OID, f"tienlen bot {name}"), name=name)
        for name in names
    }


@receiver(sweeping)
def rate_queued(**_: object) -> None:
    if not LevelResult.objects.exists():
        return
    with writing():
        if not try_lock_name("the levels' ratings"):
            return
        results = list(LevelResult.objects.order_by("id")[:_RESULTS_A_SWEEP])
        levels = named({result.level for result in results})
        for result in results:
            opponents = [skill.Opponent(*each) for each in result.opponents]
            skill.rate(levels[result.level], result.place, opponents)
        for level in levels.values():
            level.save()
        LevelResult.objects.filter(id__in=[result.pk for result in results]).delete()
