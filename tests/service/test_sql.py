"""The plain SQL of a move must read and write just what the ORM would."""

from datetime import timedelta, timezone
from uuid import UUID

import pytest
from django.contrib.sessions.models import Session

from accounts.models import Player, Token
from games.models import Game, Move, Seat
from games.services import sittings
from tests.harness.clients import play_together
from tienlen_service import sql
from tienlen_service.plumbing import clock


def loaded(row):
    """With the types, since a naive time or a UUID's text would compare in a later step."""
    names = [field.attname for field in row._meta.concrete_fields]
    return {name: (value, type(value)) for name, value in vars(row).items() if name in names}


@pytest.mark.parametrize("moves", [0, 1, 100])
def test_rows_are_read_as_the_orm_reads_them(table, lan, minh, moves):
    clock = {"turn_seconds": 60, "reserve_seconds": 90}
    game = table([lan, minh], "3S 5S 7S | 4S 6S 8S", stake=2, private=True, clock=clock)
    id = UUID(play_together([lan, minh], game, moves)["id"])

    stored, seats = sql.read_game(id, lock=False), sql.read_seats(id)
    assert loaded(stored) == loaded(Game.objects.get(id=id))
    for ours, theirs in zip(seats, Seat.objects.order_by("number"), strict=True):
        assert loaded(ours) == loaded(theirs)
        assert loaded(ours.player).items() < loaded(theirs.player).items()
    read = sql.read_moves(id, after=0, up_to=moves)
    assert [*map(loaded, read)] == [*map(loaded, Move.objects.order_by("number"))]
    assert bool(read) == bool(moves)


def test_a_caller_is_read_as_the_orm_reads_them(lan):
    token, player = Token.objects.get(), Player.objects.get()
    read = sql.read_token(token.digest)
    assert (loaded(read), loaded(read.player)) == (loaded(token), loaded(player))
    key = "Tiến Lên %s ?'; $1 --\\"
    session = Session.objects.create(session_key=key, expire_date=clock.now())
    read, likely_holder = sql.read_session(key, player.id)
    assert (loaded(read), loaded(likely_holder)) == (loaded(session), loaded(player))
    assert sql.read_session(key, None) == (session, None)
    assert sql.read_session("another", player.id) == (None, None)


@pytest.mark.parametrize("more", [{}, {"holiday_left": timedelta(seconds=1.5)}])
def test_saving_a_move_skips_no_change_to_its_game(table, lan, minh, more):
    id = table([lan, minh], "3S 5S 7S | 4S 6S 8S")["id"]
    deadline = clock.now().astimezone(timezone(timedelta(hours=7)))
    move = Move(game_id=UUID(id), number=1, seat=0, at=deadline, trick=1, ends_trick=False)
    with sittings.locked(id) as sitting:
        sitting.made.append(move)
        for name, value in {"deadline": deadline, "snapshot": {"tên": [1]}, **more}.items():
            setattr(sitting.game, name, value)
        sitting.save()
    assert loaded(Game.objects.get(deadline=deadline)) == loaded(sitting.game)
    stored = Move.objects.get()
    move.id = stored.id
    assert loaded(stored) == loaded(move)
