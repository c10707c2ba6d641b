import pytest
from django.db import connection

from games.services.pruning import prune
from games.services.sweep import sweep
from tests.helpers import at


@pytest.mark.skipif(connection.vendor != "postgresql", reason="only PostgreSQL keeps plans")
def test_only_statements_that_go_by_a_key_keep_a_plan(table, lan, minh):
    """A plan made without its values reads every game to find the few that are due or open."""
    game = table([lan, minh], "3S 9S | 4S 5S")
    lan.move(game, action="play", cards="3S")
    for _ in range(12):
        sweep()
        prune()
        for path in ("/games?status=open", "/me/turns", "/me/ledger", at(game, "/moves")):
            lan.get(path)
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        kept = [statement for (statement,) in cursor.fetchall()]
    assert [sql for sql in kept if "LIMIT" in sql or "<" in sql or ">" in sql] == []
    assert any("INSERT INTO games_move" in sql for sql in kept)
