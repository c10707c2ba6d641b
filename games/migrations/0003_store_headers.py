"""Stores what the first release worked out afresh each time. Nothing here may follow later code."""

import json
from datetime import UTC

from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Subquery
from django.db.models.functions import Coalesce


def header_of(game: Any) -> dict[str, Any]:
    started_at = game.started_at.astimezone(UTC).isoformat(timespec="milliseconds")
    return {
        "format": "tienlen-record/1",
        "game": str(game.id),
        "previous": game.previous_id and str(game.previous_id),
        "started_at": started_at.replace("+00:00", "Z"),
        "ruleset": game.ruleset,
        "rules": game.rules,
        "stake": game.stake,
        "opener": game.opener,
        "commitment": game.commitment,
        "seats": [
            {
                "seat": seat.number,
                "player_id": seat.player_id and str(seat.player_id),
                "bot": seat.bot or None,
                "client_seed": seat.client_seed,
            }
            for seat in sorted(game.seats.all(), key=lambda seat: seat.number)
        ],
    }


def fill_in(apps: Any, schema_editor: object) -> None:
    Game, Header, Move, Seat = (apps.get_model("games", n) for n in ("Game", "Header", "Move", "Seat"))
    dealt = Game.objects.filter(started_at__isnull=False).order_by("id").prefetch_related("seats")
    batch = list(dealt[:500])
    while batch:
        Header.objects.bulk_create(Header(game=g, json=json.dumps(header_of(g))) for g in batch)
        batch = list(dealt.filter(id__gt=batch[-1].id)[:500])

    last_move = Move.objects.filter(game=OuterRef("id")).order_by("-number").values("at")[:1]
    Game.objects.filter(status="finished").update(
        finished_at=Coalesce(Subquery(last_move), F("started_at"))
    )
    by_the_clock = Move.objects.filter(
        game=OuterRef("game"), seat=OuterRef("number"), action="resign", by="timeout"
    )
    Seat.objects.filter(Exists(by_the_clock)).update(timed_out=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_grow")]
    operations = [migrations.RunPython(fill_in)]
