"""A kept statement must fail, and be undone, as one on Django's own cursor is."""

from contextlib import nullcontext, suppress

import pytest
from django.db import DataError, IntegrityError, OperationalError, connection, transaction
from django.db.transaction import TransactionManagementError

from accounts.models import Player
from tienlen_service.plumbing.db import keyed, trips
from tienlen_service.plumbing.db.transactions import drop_dead_connection, writing

on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="needs a server")

SET_LANGUAGE = "UPDATE accounts_player SET language = %s WHERE id = %s"


@pytest.fixture
def player(lan):
    return Player.objects.get(id=lan.id)


def language_of(player):
    return Player.objects.get(id=player.id).language


def kept_language_of(player):
    return keyed.run("SELECT language FROM accounts_player WHERE id = %s", player.id.hex)[0][0]


def test_the_first_write_of_a_transaction_is_undone_with_it(player):
    with suppress(ZeroDivisionError), writing():
        keyed.run(SET_LANGUAGE, "vi", player.id.hex)
        _ = 1 / 0
    assert language_of(player) == "en"
    keyed.run(SET_LANGUAGE, "vi", player.id.hex)
    connection.close()
    assert language_of(player) == "vi"


def test_a_refused_row_raises_django_s_error(player):
    with pytest.raises(IntegrityError):
        keyed.add(player)


def test_an_error_caught_outside_a_nested_block_still_undoes_the_whole(player):
    with writing():
        keyed.run(SET_LANGUAGE, "vi", player.id.hex)
        with pytest.raises(ZeroDivisionError), writing():
            _ = 1 / 0
        with pytest.raises(TransactionManagementError):
            keyed.run(SET_LANGUAGE, "vi", player.id.hex)
    assert language_of(player) == "en"


def test_a_save_is_seen_by_what_follows_it_and_is_there_before_the_commit_s_hooks(player):
    seen = []
    with writing():
        for language, read in (("vi", language_of), ("en", kept_language_of)):
            player.language = language
            keyed.save(player, "language")
            assert read(player) == language
        player.language = "vi"
        keyed.save(player, "language")
        transaction.on_commit(lambda: (connection.close(), seen.append(language_of(player))))
    assert seen == ["vi"]


@pytest.mark.parametrize("outer", [nullcontext, transaction.atomic])
def test_a_save_is_undone_by_a_later_error(player, outer):
    player.language = "vi"
    with suppress(ZeroDivisionError), writing():
        keyed.save(player, "language")
        _ = 1 / 0
    with pytest.raises(IntegrityError), outer(), writing():
        keyed.save(player, "language"), keyed.add(player), keyed.save(player, "language")
    with suppress(ZeroDivisionError), transaction.atomic():
        with writing():
            keyed.save(player, "language")
        _ = 1 / 0
    assert kept_language_of(player) == "en"


def test_a_savepoint_undoes_its_own_saves_alone(player):
    player.language, player.balance = "vi", 5
    with writing():
        keyed.save(player, "language")
        with suppress(ZeroDivisionError), transaction.atomic():
            keyed.save(player, "balance")
            _ = 1 / 0
    player.refresh_from_db()
    assert (player.language, player.balance) == ("vi", 1000)


def test_one_trip_takes_more_than_a_socket_holds(db):
    texts = [letter * (4 << 20) for letter in "abc"]
    rows = trips.make(*[("SELECT CAST(%s AS text)", [text]) for text in texts])
    assert rows == [[(text,)] for text in texts]


def test_text_stays_text(player):
    text = "Tiến Lên %s ?'; $1 --\\"
    assert keyed.run("SELECT CAST(%s AS text)", text) == [(text,)]


@on_postgresql
def test_text_is_not_cut_short_at_a_null(player):
    with pytest.raises(DataError):
        keyed.run("SELECT CAST(%s AS text)", "a\0b")


@on_postgresql
@pytest.mark.parametrize("block", [transaction.atomic, writing])
def test_a_lost_server_is_an_operational_error_and_the_next_connection_works(player, block):
    keyed.run(SET_LANGUAGE, "en", player.id.hex)
    with pytest.raises(OperationalError), block():
        keyed.run("SELECT pg_terminate_backend(pg_backend_pid())")
    drop_dead_connection()
    keyed.run(SET_LANGUAGE, "vi", player.id.hex)
    assert language_of(player) == "vi"
