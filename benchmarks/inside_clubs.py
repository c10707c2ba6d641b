"""A club with a long history, for `clubs`. Its games are copies of one, without seats or moves."""

import json
import random
import time
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import uuid4

from django.db import connections
from django.db.models import Model
from django.test import Client

from accounts.models import Player
from accounts.services.credentials import Credential
from accounts.services.tokens import issue
from benchmarks.inside import finished_games
from games.clubs.models import Club, Member, Score
from games.clubs.services.members import MAX_MEMBERS
from games.models import Game
from tienlen_service.plumbing.db.transactions import on_sqlite, writing

END, MONTH = datetime(2026, 12, 1, tzinfo=UTC), timedelta(days=30)
GAMES_A_MONTH = 3000


def grow(games: int) -> None:
    """Games of four at a steady rate, so the last month is the same however many there are."""
    finished_games(1)
    game = Game.objects.earliest("created_at")
    players = [Player() for _ in range(MAX_MEMBERS)]
    for number, player in enumerate(players):
        player.rename(f"member{number}")
    played = [(uuid4(), END - MONTH * (n + 1) / GAMES_A_MONTH) for n in range(games)]
    with writing():
        club = Club.objects.create(name="Benchmark")
        Player.objects.bulk_create(players)
        Member.objects.bulk_create(Member(club=club, player=player) for player in players)
        game.club, game.private = club.id, True
        columns = ("id", "series", "commitment", "created_at", "finished_at")
        _insert(game, columns, ((id, id, id.hex, at, at) for id, at in reversed(played)))
        _insert(
            Score(club=club),
            ("source", "at", "seat", "player_id", "won", "stakes", "chips"),
            (
                (id, at, seat, player.id, stakes == 2, stakes, stakes)
                for id, at in reversed(played)
                for seat, player in enumerate(random.Random(at.timestamp()).sample(players, 4))
                for stakes in [(2, 1, -1, -2)[seat]]
            ),
        )
    if not on_sqlite():
        # As autovacuum soon would.
        with connections["default"].cursor() as cursor:
            cursor.execute("ANALYZE")


def costs(samples: int) -> None:
    """The whole request, through every middleware."""
    member = Member.objects.earliest("id")
    headers = {"Authorization": f"Bearer {issue(by=Credential(member.player))[1]}"}
    client, took = Client(headers=headers | {"Host": "localhost"}), []
    month = {"since": (END - MONTH).isoformat(), "until": END.isoformat()}
    for _ in range(samples):
        began = time.perf_counter()
        answer = client.get(f"/api/v1/clubs/{member.club_id}/standings", month)
        took.append(time.perf_counter() - began)
        assert sum(row["games"] for row in answer.json()["results"]) == 4 * GAMES_A_MONTH
    print(json.dumps({"a month's standings": took}))


def _insert(like: Model, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Copies that differ in the named columns. `bulk_create` would take minutes."""
    database, table = connections["default"], like._meta.db_table
    fields: dict[str, Any] = {
        f.attname: f for f in like._meta.concrete_fields if not f.auto_created
    }
    own = [fields.pop(name) for name in names]
    same = [f.get_db_prep_save(getattr(like, name), database) for name, f in fields.items()]
    columns = [f'"{field.column}"' for field in (*own, *fields.values())]
    marks = ", ".join(["%s"] * len(columns))
    with database.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})",
            [
                [*(f.get_db_prep_save(v, database) for f, v in zip(own, row, strict=True)), *same]
                for row in rows
            ],
        )
