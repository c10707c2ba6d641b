"""The plain SQL of a move must read and write just what the ORM would."""

from datetime import timedelta, timezone
from uuid import UUID, uuid4

import pytest

from accounts.models import Player
from games.models import Game, Move, Seat
from games.services import statements
from tests.harness.clients import play_together
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import keyed


def loaded(row):
    """With the types, since a naive time or a UUID's text would compare in a later step."""
    names = [field.attname for field in row._meta.concrete_fields]
    return {name: (value, type(value)) for name, value in vars(row).items() if name in names}


@pytest.mark.parametrize("moves", [0, 1, 100])
def test_rows_are_read_as_the_orm_reads_them(table, lan, minh, moves):
    clock = {"turn_seconds": 60, "reserve_seconds": 90}
    game = table([lan, minh], "3S 5S 7S | 4S 6S 8S", stake=2, private=True, clock=clock)
    id = UUID(play_together([lan, minh], game, moves)["id"])

    stored, seats = statements.read_table(id, lock=False)
    assert loaded(stored) == loaded(Game.objects.get(id=id))
    for ours, theirs in zip(seats, Seat.objects.order_by("number"), strict=True):
        assert loaded(ours) == loaded(theirs)
        assert loaded(ours.player).items() < loaded(theirs.player).items()
    read = statements.read_moves(id, after=0, up_to=moves)
    assert [*map(loaded, read)] == [*map(loaded, Move.objects.order_by("number"))]
    assert bool(read) == bool(moves)


def test_rows_are_written_as_the_orm_writes_them(table, lan, minh):
    game = Game.objects.get(id=table([lan, minh], "3S 5S 7S | 4S 6S 8S")["id"])
    game.id, game.commitment = uuid4(), "0" * 64
    keyed.add(game)
    assert loaded(Game.objects.get(id=game.id)) == loaded(game)

    player, seat = Player.objects.get(id=lan.id), Seat.objects.first()
    player.away_until = clock.now().astimezone(timezone(timedelta(hours=7)))
    player.places[0], player.balance, seat.reserve = 7, 1, timedelta(seconds=1.5)
    keyed.save(player, "places", "away_until")
    keyed.save(seat, "reserve")
    stored = Player.objects.get(away_until=player.away_until)
    assert (stored.places, stored.balance) == (player.places, 1000)
    assert Seat.objects.get(reserve=seat.reserve) == seat
