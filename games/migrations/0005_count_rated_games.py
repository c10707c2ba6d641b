"""Works out from the first release's games what it did not store. Nothing here follows later code."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone


def mark_open_tables(apps: Any, schema_editor: object) -> None:
    Game, Seat = (apps.get_model("games", name) for name in ("Game", "Seat"))
    kept = Seat.objects.filter(game=OuterRef("id"), player__isnull=False, joined=False)
    open_tables = Game.objects.filter(status="open")
    open_tables.filter(Q(Exists(kept)) | Q(previous__isnull=False)).update(by_invitation=True)
    # Absent until their next call.
    waiting = Seat.objects.filter(game__in=open_tables, joined=True).values("player")
    apps.get_model("accounts", "Player").objects.filter(id__in=waiting).update(
        present_until=timezone.now()
    )


def count_rated_games(apps: Any, schema_editor: object) -> None:
    Game, Player = apps.get_model("games", "Game"), apps.get_model("accounts", "Player")
    full = set(Player.objects.filter(guest=False).values_list("id", flat=True))
    rated = Player.objects.filter(rated_games__gt=0).only(
        "rated_games", "rated_places", "rated_opponents"
    )
    players = {player.id: player for player in rated}
    games = Game.objects.exclude(status="cancelled").only("status", "snapshot")
    ids = list(games.order_by("-finished_at").values_list("id", flat=True))
    for first in range(0, len(ids), 500):
        batch = games.filter(id__in=ids[first : first + 500]).order_by("-finished_at")
        marked = [
            game.id
            for game in batch.prefetch_related("seats")
            if (count(game, players) if game.status == "finished" else can_be_rated(game, full))
        ]
        Game.objects.filter(id__in=marked).update(rated=True)
    for player in players.values():
        player.established = player.rated_games >= 10 and len(player.rated_opponents) >= 5
    columns = ["rated_places", "rated_opponents", "established"]
    Player.objects.bulk_update(players.values(), columns, batch_size=500)


def can_be_rated(game: Any, full: set[Any]) -> bool:
    return sum(s.player_id in full or not (s.player_id or s.bot) for s in game.seats.all()) > 1


def count(game: Any, players: dict[Any, Any]) -> bool:
    """Newest first: once a player's rated games are used up, the rest were played as a guest."""
    seats = [
        (seat.number, player)
        for seat in game.seats.all()
        if (player := players.get(seat.player_id)) and sum(player.rated_places) < player.rated_games
    ]
    instant_win = game.snapshot["result"][0]
    if instant_win or len(seats) < 2:
        return False
    for number, player in seats:
        player.rated_places[game.snapshot["places"][number] - 1] += 1
        others = [str(other.id) for _, other in seats if other is not player]
        player.rated_opponents = list(dict.fromkeys(player.rated_opponents + others))[:5]
    return True


class Migration(migrations.Migration):
    dependencies = [("games", "0004_fair_play"), ("accounts", "0007_claim_names")]
    operations = [migrations.RunPython(mark_open_tables), migrations.RunPython(count_rated_games)]
