"""Earlier releases kept only each player's latest rating. This works out the ones before it.

They did not store who was a guest at the time either, so a replay can go wrong. A player's is
kept only if it ends on exactly the skill that was stored. Nothing here follows later code.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple
from uuid import UUID

from django.db import migrations
from django.db.migrations.recorder import MigrationRecorder
from openskill.models import PlackettLuce

MODEL = PlackettLuce()


class Finish(NamedTuple):
    seat: int
    player: UUID
    place: int
    resigned: bool
    competed: bool


Played = tuple[UUID, datetime, list[Finish]]


class Step(NamedTuple):
    seat: int
    game: UUID
    at: datetime
    rating: int
    change: int


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3
    rating: int = 1000


def replay(apps: Any, schema_editor: object) -> None:
    Seat, RatingStep = apps.get_model("games", "Seat"), apps.get_model("accounts", "RatingStep")
    # At first a resignation counted like any other place. A restore may have lost when that ended.
    changed = MigrationRecorder.Migration.objects.get(app="accounts", name="0006_fair_play").applied
    found = dict(histories(apps, changed)) | dict(histories(apps, None))
    seats = defaultdict(list)
    for player, history in found.items():
        rows = [
            RatingStep(player_id=player, number=n, game=game, at=at, rating=rating, change=change)
            for n, (_, game, at, rating, change) in enumerate(history, 1)
        ]
        RatingStep.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)
        for step in history:
            seats[step.change].append(step.seat)
    for change, ids in seats.items():
        for first in range(0, len(ids), 500):
            Seat.objects.filter(id__in=ids[first : first + 500]).update(rating_change=change)


def histories(apps: Any, since: datetime | None) -> Iterator[tuple[UUID, list[Step]]]:
    """Those that come out right, if resignations have counted apart `since` then, or always."""
    full = apps.get_model("accounts", "Player").objects.filter(guest=False)
    stored = {id: rest for id, *rest in full.values_list("id", "rated_games", "mu", "sigma")}
    games = rated_games(games_of(apps, since), {id: stored[id][0] for id in stored})
    skills: dict[UUID, Skill] = defaultdict(Skill)
    steps = defaultdict(list)
    for game, at, fields in reversed(list(games)):
        for own, skill in [(field[0], skill_after(field, skills)) for field in fields]:
            change = skill.rating - skills[own.player].rating
            steps[own.player].append(Step(own.seat, game, at, skill.rating, change))
            skills[own.player] = skill
    for player, history in steps.items():
        if all(map(math.isclose, stored[player], (len(history), *skills[player][:2]))):
            yield player, history


def rated_games(
    games: Iterator[Played], left: dict[UUID, int]
) -> Iterator[tuple[UUID, datetime, list[list[Finish]]]]:
    """Newest first, with a field for each player whom it rated: them, and then their opponents.

    Once a player's rated games are used up, the rest were played as a guest.
    """
    for game, at, finishes in games:
        accounts = [each for each in finishes if each.player in left]
        rated = [each for each in accounts if left[each.player]]
        # One who walks away is rated even against a player who never is.
        rivals = rated if len(rated) > 1 else accounts
        fields = [
            [own, *(other for other in rivals if other != own and (own.resigned or other.competed))]
            for own in rated
        ]
        fields = [field for field in fields if len(field) > 1]
        for own, *_ in fields:
            left[own.player] -= 1
        yield game, at, fields


def games_of(apps: Any, since: datetime | None) -> Iterator[Played]:
    Game, Seat, Move = (apps.get_model("games", name) for name in ("Game", "Seat", "Move"))
    games = Game.objects.filter(status="finished", rated=True).order_by("-finished_at")
    rows = iter(games.values_list("id", "finished_at", "snapshot__places", "snapshot__has_played"))
    while batch := list(islice(rows, 500)):
        ids, seats = [row[0] for row in batch], defaultdict(list)
        resignations = Move.objects.filter(game__in=ids, action="resign")
        resigned = set(resignations.values_list("game", "seat"))
        people = Seat.objects.filter(game__in=ids).exclude(player=None)
        for game, *seat in people.values_list("game", "id", "number", "player"):
            seats[game].append(seat)
        for game, at, places, has_played in batch:
            finishes = []
            for id, number, player in seats[game]:
                gave_up = (game, number) in resigned and at >= (since or at)
                competed = number in has_played or not gave_up
                finishes.append(Finish(id, player, places[number], gave_up, competed))
            yield game, at, finishes


def skill_after(field: list[Finish], skills: dict[UUID, Skill]) -> Skill:
    teams = [[MODEL.rating(*skills[each.player][:2])] for each in field]
    (after,) = MODEL.rate(teams, ranks=[each.place for each in field])[0]
    before, rating = skills[field[0].player], round(1000 + 40 * after.ordinal())
    if field[0].resigned and (rating > before.rating or after.mu > before.mu):
        return before
    return Skill(after.mu, after.sigma, rating)


class Migration(migrations.Migration):
    dependencies = [("games", "0015_rating_change"), ("accounts", "0015_search_keys")]
    operations = [migrations.RunPython(replay)]
