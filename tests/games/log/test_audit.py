"""Someone who has the database, but not the key."""

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.log.models import Checkpoint, Entry
from games.log.services import appending, seals
from games.models import Game
from games.services import audit
from tests.games.log.helpers import keys_of, log_file
from tests.games.test_audit import named_after
from tests.helpers import at, refused
from tests.in_process import drop_triggers
from tienlen_service.plumbing.db import triggers


@pytest.fixture
def games(finish, worker):
    """Each has a checkpoint of its own."""
    return [(finish(), worker.sweep())[0]["id"] for _ in range(3)]


def sql(*statements):
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def slow_down(game):
    Game.objects.filter(id=game).update(turn_seconds=2)


def test_an_edit_to_a_games_clock_is_named(games):
    assert list(audit.faults()) == []
    assert named_after(lambda: slow_down(games[1])) == {f"game {games[1]}"}


@pytest.mark.parametrize("index", [0, 2])
def test_it_does_not_help_to_edit_the_entry_too(games, index):
    def tamper():
        slow_down(games[index])
        digest = seals.digest_of(Game.objects.get(id=games[index]))
        Entry.objects.filter(index=index).update(digest=digest)

    # The game is named as well, since its header also holds the clock.
    assert named_after(tamper) == {"the log", f"game {games[index]}"}


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ('DELETE FROM log_entry WHERE "index" = 1', "entry 1 is gone"),
        ("UPDATE log_entry SET checkpoint_id = (SELECT max(id) FROM log_checkpoint)", "changed"),
        ("UPDATE log_checkpoint SET note = 'x' WHERE size = 1", "is garbled"),
        ("UPDATE log_checkpoint SET note = 'x' || note WHERE size = 2", "is not signed"),
        (
            "UPDATE log_checkpoint SET note = (SELECT note FROM log_checkpoint WHERE size = 0)",
            "does not follow",
        ),
        ("UPDATE log_checkpoint SET size = 2 WHERE size = 3", "no checkpoint covers"),
        (
            "INSERT INTO log_key (public, since, endorsement) VALUES ('x', '2026-01-01', '')",
            "signed no checkpoint",
        ),
        ("UPDATE games_game SET status = 'cancelled'", "is no finished game"),
    ],
)
def test_any_other_edit_is_found(games, statement, words):
    drop_triggers()
    sql(statement)
    assert words in "\n".join(audit.faults())


def test_the_service_does_not_sign_on_from_an_edited_tree(games, finish, lan, worker):
    old, before = lan.get(f"/games/{games[0]}/record"), log_file(lan, "checkpoint").text
    drop_triggers()
    Entry.objects.filter(index=2).update(hashes=bytes(32))
    new = finish()
    worker.sweep()
    assert refused(lan.call("GET", at(new, "/record"))) == (503, "unavailable")
    assert (lan.get(f"/games/{games[0]}/record"), log_file(lan, "checkpoint").text) == (old, before)
    with pytest.raises(CommandError, match="entries are not those of its newest checkpoint"):
        call_command("seal")


def test_a_log_made_again_with_another_key(games, lan, settings, worker):
    (ours,) = keys_of(lan)
    drop_triggers()
    sql("DELETE FROM log_entry", "DELETE FROM log_checkpoint", "DELETE FROM log_key")
    triggers.install()
    assert {fault.split(":")[0] for fault in audit.faults()} == {f"game {id}" for id in games}

    settings.TIENLEN_SIGNING_KEY = "the forger's"
    call_command("seal")
    (theirs,) = keys_of(lan)
    settings.TIENLEN_SIGNING_KEY = ""
    worker.sweep()
    (fault,) = audit.faults()
    assert f"signed by {theirs}, and not by this service's key" in fault
    with pytest.raises(CommandError, match="is not that of this process"):
        call_command("seal")

    # Even once the operator has taken the log back, the forger's key shows.
    appending.change_key(None)
    call_command("audit", f"--key={theirs}")
    with pytest.raises(CommandError, match="found 1 faults"):
        call_command("audit", f"--key={ours}")


def test_it_says_what_it_could_not_check(games, finish, capsys):
    finish()
    call_command("audit")
    assert "not in the log yet: 1." in capsys.readouterr().out
    assert Checkpoint.objects.count() == 4
