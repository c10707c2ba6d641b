"""The last replay fails for players who met more than ten times in a day. This one allows for it."""

import math
from collections import defaultdict
from datetime import datetime, timedelta
from importlib import import_module
from itertools import permutations
from typing import Any
from uuid import UUID

from django.db import migrations
from django.db.migrations.recorder import MigrationRecorder

first = import_module("games.migrations.0016_replay_ratings")


def replay(apps: Any, schema_editor: object) -> None:
    changed = MigrationRecorder.Migration.objects.get(app="accounts", name="0006_fair_play").applied
    for since in (changed, None):
        replay_with_limit(apps, since)


def replay_with_limit(apps: Any, since: datetime | None) -> None:
    Seat, RatingStep = apps.get_model("games", "Seat"), apps.get_model("accounts", "RatingStep")
    full = apps.get_model("accounts", "Player").objects.filter(guest=False)
    lacking = full.filter(rated_games__gt=0).exclude(id__in=RatingStep.objects.values("player"))
    if not (wanted := list(lacking.values_list("id", "rated_games", "mu", "sigma"))):
        return
    games = first.rated_games(first.games_of(apps, since), dict(full.values_list("id", "rated_games")))
    skills: dict[UUID, Any] = defaultdict(first.Skill)
    met: dict[tuple[UUID, ...], list[datetime]] = defaultdict(list)
    steps = defaultdict(list)
    for game, at, fields in reversed(list(games)):
        if at >= (since or at):
            fields = within_limit(fields, at, met)
        for own, skill in [(field[0], first.skill_after(field, skills)) for field in fields]:
            change = skill.rating - skills[own.player].rating
            steps[own.player].append(first.Step(own.seat, game, at, skill.rating, change))
            skills[own.player] = skill
    for player, *stored in wanted:
        if all(map(math.isclose, stored, (len(steps[player]), *skills[player][:2]))):
            for number, (seat, game, at, rating, change) in enumerate(steps[player], 1):
                Seat.objects.filter(id=seat).update(rating_change=change)
                RatingStep.objects.create(
                    player_id=player, number=number, game=game, at=at, rating=rating, change=change
                )


def within_limit(
    fields: list[list[Any]], at: datetime, met: dict[tuple[UUID, ...], list[datetime]]
) -> list[list[Any]]:
    pairs = set()
    for pair in permutations({each.player for field in fields for each in field}, 2):
        met[pair] = [then for then in met[pair] if then > at - timedelta(hours=24)]
        if len(met[pair]) < 10:
            met[pair].append(at)
            pairs.add(pair)
    fields = [
        [own, *(other for other in others if (own.player, other.player) in pairs)]
        for own, *others in fields
    ]
    return [field for field in fields if len(field) > 1]


class Migration(migrations.Migration):
    dependencies = [("games", "0016_replay_ratings")]
    operations = [migrations.RunPython(replay)]
