"""What `writing` undoes, whether a statement is the ORM's or a written-out one."""

from contextlib import nullcontext, suppress

import pytest
from django.db import DataError, IntegrityError, OperationalError, connection, transaction
from django.db.transaction import TransactionManagementError

from accounts.models import IdempotencyKey
from tienlen_service import sql
from tienlen_service.plumbing.db.transactions import drop_dead_connection, writing

pytestmark = pytest.mark.usefixtures("transactional_db")
on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="needs a server")


@pytest.fixture
def add_key():
    return lambda id=1: sql.add_key(IdempotencyKey(id=id, fingerprint=0, day=1))


def stored():
    return IdempotencyKey.objects.count()


def test_the_first_write_of_a_transaction_is_undone_with_it(add_key):
    with suppress(ZeroDivisionError), writing():
        add_key()
        _ = 1 / 0
    assert stored() == 0
    add_key()
    connection.close()
    assert stored() == 1


@pytest.mark.parametrize("outer", [nullcontext, transaction.atomic])
def test_a_refused_row_raises_django_s_error_at_once_and_undoes_the_rest(add_key, outer):
    with pytest.raises(IntegrityError), outer(), writing():
        add_key(), add_key(), pytest.fail("The error came late.")
    assert stored() == 0


def test_an_error_caught_outside_a_nested_block_still_undoes_the_whole(add_key):
    with writing():
        add_key()
        with pytest.raises(ZeroDivisionError), writing():
            _ = 1 / 0
        with pytest.raises(TransactionManagementError):
            add_key(2)
    assert stored() == 0


def test_a_write_is_seen_by_what_follows_it_and_is_there_before_the_commit_s_hooks(add_key):
    seen = []
    with writing():
        add_key()
        assert stored() == 1
        transaction.on_commit(lambda: (connection.close(), seen.append(stored())))
    assert seen == [1]


def test_a_savepoint_undoes_its_own_writes_alone(add_key):
    with writing():
        add_key()
        with suppress(ZeroDivisionError), transaction.atomic():
            add_key(2)
            _ = 1 / 0
    assert stored() == 1


@on_postgresql
def test_text_is_not_cut_short_at_a_null():
    with pytest.raises(DataError):
        sql.read_token("a\0b")


@on_postgresql
@pytest.mark.parametrize("block", [transaction.atomic, writing])
def test_a_lost_server_is_an_operational_error_and_the_next_connection_works(add_key, block):
    add_key()
    with pytest.raises(OperationalError), block(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(pg_backend_pid())")
    drop_dead_connection()
    add_key(2)
    assert stored() == 2
