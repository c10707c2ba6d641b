"""Earlier releases kept only each player's latest rating. This works out the ones before it.

They did not store who was a guest at the time either, so a replay can go wrong. A player's is
kept only if it ends on exactly the skill that was stored. Nothing here follows later code.

Memory holds a few numbers for each player, a batch of games and a day's meetings.
"""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator, Mapping
from datetime import datetime, timedelta
from itertools import islice, permutations
from typing import Any, NamedTuple
from uuid import UUID

from django.db import migrations
from django.db.migrations.recorder import MigrationRecorder
from openskill.models import PlackettLuce

MODEL = PlackettLuce()
BATCH = 500
MEETINGS_A_DAY = 10


class Finish(NamedTuple):
    seat: int
    player: UUID
    place: int
    resigned: bool
    competed: bool


Field = list[Finish]
"""A player whom a game rated, and then their opponents."""


class Played(NamedTuple):
    at: datetime
    id: UUID
    by_fair_play: bool
    finishes: list[Finish]


class Skill(NamedTuple):
    games: int = 0
    mu: float = 25.0
    sigma: float = 25 / 3
    rating: int = 1000


class Step(NamedTuple):
    game: Played
    own: Finish
    skill: Skill
    change: int


def replay(apps: Any, schema_editor: object) -> None:
    full = apps.get_model("accounts", "Player").objects.filter(guest=False)
    stored = {id: rest for id, *rest in full.values_list("id", "rated_games", "mu", "sigma")}
    counts = {id: games for id, (games, *_) in stored.items()}
    lacking = {id for id, games in counts.items() if games}
    # Fair play set resignations apart, and limited meetings. A restore may have lost its date.
    dated = MigrationRecorder.Migration.objects.get(app="accounts", name="0006_fair_play").applied
    for fair_since in (None, dated):
        if not lacking:
            return
        history = History(apps, fair_since, counts)
        last = {step.own.player: step.skill for step in history.steps()}
        right = {id for id in lacking & last.keys() if all(map(math.isclose, stored[id], last[id]))}
        if right:
            save(apps, (step for step in history.steps() if step.own.player in right))
        lacking -= right


def save(apps: Any, steps: Iterator[Step]) -> None:
    Seat, RatingStep = apps.get_model("games", "Seat"), apps.get_model("accounts", "RatingStep")
    while batch := list(islice(steps, BATCH)):
        rows = [
            RatingStep(
                player_id=own.player,
                number=skill.games,
                game=game.id,
                at=game.at,
                rating=skill.rating,
                change=change,
            )
            for game, own, skill, change in batch
        ]
        RatingStep.objects.bulk_create(rows, ignore_conflicts=True)
        seats = [Seat(id=step.own.seat, rating_change=step.change) for step in batch]
        Seat.objects.bulk_update(seats, ["rating_change"])


class History:
    """The rated games, if fair play has held since a time, or always."""

    def __init__(self, apps: Any, fair_since: datetime | None, counts: Mapping[UUID, int]) -> None:
        self.apps, self.fair_since, self.accounts = apps, fair_since, counts.keys()
        # Counting back, once a player's rated games are used up, the rest were played as a guest.
        left = dict(counts)
        self.rated = {id for id, games in counts.items() if games}
        self.first_game: dict[UUID, tuple[datetime, UUID]] = {}
        for game in self.games(backwards=True):
            for own, *_ in self.fields_of(game):
                left[own.player] -= 1
                if not left[own.player]:
                    self.first_game[own.player] = (game.at, game.id)

    def steps(self) -> Iterator[Step]:
        skills: dict[UUID, Skill] = defaultdict(Skill)
        meetings = Meetings()
        for game in self.games(backwards=False):
            fields = self.fields_of(game)
            if game.by_fair_play:
                fields = meetings.within_limit(fields, game.at)
            # Each goes by the others' old skills.
            for own, skill in [(field[0], skill_after(field, skills)) for field in fields]:
                yield Step(game, own, skill, skill.rating - skills[own.player].rating)
                skills[own.player] = skill

    def fields_of(self, game: Played) -> list[Field]:
        key = (game.at, game.id)
        accounts = [each for each in game.finishes if each.player in self.accounts]
        rated = [
            each
            for each in accounts
            if each.player in self.rated and key >= self.first_game.get(each.player, key)
        ]
        # One who walks away is rated even against a player who never is.
        rivals = rated if len(rated) > 1 else accounts
        fields = [
            [own, *(other for other in rivals if other != own and (own.resigned or other.competed))]
            for own in rated
        ]
        return [field for field in fields if len(field) > 1]

    def games(self, *, backwards: bool) -> Iterator[Played]:
        Game = self.apps.get_model("games", "Game")
        sign, onward, passed = ("-", "lte", "gte") if backwards else ("", "gte", "lte")
        rows = (
            Game.objects.filter(status="finished", rated=True, finished_at__isnull=False)
            .order_by(f"{sign}finished_at", f"{sign}id")
            .values_list("finished_at", "id", "snapshot__places", "snapshot__has_played")
        )
        rest = rows
        while batch := list(rest[:BATCH]):
            yield from self.with_finishes(batch)
            at, id, *_ = batch[-1]
            rest = rows.filter(**{f"finished_at__{onward}": at})
            rest = rest.exclude(finished_at=at, **{f"id__{passed}": id})

    def with_finishes(self, batch: Collection[Any]) -> Iterator[Played]:
        Seat, Move = (self.apps.get_model("games", name) for name in ("Seat", "Move"))
        ids, seats = [row[1] for row in batch], defaultdict(list)
        resignations = Move.objects.filter(game__in=ids, action="resign")
        resigned = set(resignations.values_list("game", "seat"))
        people = Seat.objects.filter(game__in=ids).exclude(player=None)
        for game, *seat in people.values_list("game", "id", "number", "player"):
            seats[game].append(seat)
        for at, game, places, has_played in batch:
            by_fair_play, finishes = at >= (self.fair_since or at), []
            for id, number, player in seats[game]:
                gave_up = by_fair_play and (game, number) in resigned
                competed = number in has_played or not gave_up
                finishes.append(Finish(id, player, places[number], gave_up, competed))
            yield Played(at, game, by_fair_play, finishes)


class Meetings:
    """Those of the last 24 hours."""

    def __init__(self) -> None:
        self.recent: deque[tuple[datetime, tuple[UUID, UUID]]] = deque()
        self.counts: Counter[tuple[UUID, UUID]] = Counter()

    def within_limit(self, fields: list[Field], at: datetime) -> list[Field]:
        while self.recent and self.recent[0][0] <= at - timedelta(hours=24):
            _, pair = self.recent.popleft()
            self.counts[pair] -= 1
            if not self.counts[pair]:
                del self.counts[pair]
        players = {each.player for field in fields for each in field}
        pairs = {pair for pair in permutations(players, 2) if self.counts[pair] < MEETINGS_A_DAY}
        self.counts.update(pairs)
        self.recent.extend((at, pair) for pair in pairs)
        fields = [
            [own, *(other for other in others if (own.player, other.player) in pairs)]
            for own, *others in fields
        ]
        return [field for field in fields if len(field) > 1]


def skill_after(field: Field, skills: dict[UUID, Skill]) -> Skill:
    teams = [[MODEL.rating(skills[each.player].mu, skills[each.player].sigma)] for each in field]
    (after,) = MODEL.rate(teams, ranks=[each.place for each in field])[0]
    before, rating = skills[field[0].player], round(1000 + 40 * after.ordinal())
    if field[0].resigned and (rating > before.rating or after.mu > before.mu):
        return before._replace(games=before.games + 1)
    return Skill(before.games + 1, after.mu, after.sigma, rating)


class Migration(migrations.Migration):
    dependencies = [("games", "0015_rating_change"), ("accounts", "0015_search_keys")]
    operations = [migrations.RunPython(replay)]
