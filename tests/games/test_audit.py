import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F

from accounts.ledger.models import Transfer
from accounts.models import Player
from games.models import Game, Move, Seat
from games.services import audit
from tests.harness.clients import play_together, seat_players
from tests.helpers import at
from tests.in_process import drop_triggers
from tienlen_service.plumbing.db import triggers


@pytest.fixture
def games(lan, minh, worker):
    """One in each state, a series among them."""
    players = [lan, minh]
    finished = play_together(players, seat_players(players, stake=5))
    lan.post(at(finished, "/rematch"))
    active = play_together(players, minh.post(at(finished, "/rematch")), moves=3)
    cancelled = lan.post(at(seat_players(players, players=3, stake=2), "/leave"))
    lan.move(lan.post("/games", stake=3, bots=["easy"] * 3), action="resign")
    worker.run()
    call_command("adjust", "lan", "7", reason="a correction")
    opened = lan.post("/games", stake=1)
    return {game["status"]: game["id"] for game in (finished, active, cancelled, opened)}


def named_after(tamper):
    """What the audit names, once the triggers have been taken away and put back."""
    drop_triggers()
    tamper()
    triggers.install()
    return {fault.split(":")[0].split(" (")[0] for fault in audit.faults()}


def delete_row(row):
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {row._meta.db_table} WHERE id = {row.id}")


def test_a_sound_database_passes(games, capsys):
    call_command("audit")
    assert "5 games and 2 players found nothing wrong" in capsys.readouterr().out


def test_missing_triggers_fail_it_until_the_next_migrate(games, capsys):
    drop_triggers()
    with pytest.raises(CommandError):
        call_command("audit")
    assert "trigger games_move_no_update is missing" in capsys.readouterr().out
    call_command("migrate", verbosity=0)
    assert list(audit.faults()) == []


@pytest.mark.parametrize("status", ["finished", "active"])
@pytest.mark.parametrize(
    "tamper",
    [
        lambda id: Move.objects.filter(game=id, number=2).update(by="timeout"),
        lambda id: Move.objects.filter(game=id, number=1).update(cards="no card"),
        lambda id: delete_row(Move.objects.filter(game=id).latest("number")),
        lambda id: Game.objects.filter(id=id).update(server_seed="00" * 32),
        lambda id: Game.objects.filter(id=id).update(rules={}),
        lambda id: Seat.objects.filter(game=id).update(client_seed="other"),
    ],
    ids=["edited move", "garbled move", "missing move", "seed", "rules", "client seed"],
)
def test_a_changed_game_is_named(games, status, tamper):
    assert f"game {games[status]}" in named_after(lambda: tamper(games[status]))


def test_a_swapped_hand_is_found_without_being_shown(games):
    game = Game.objects.get(id=games["active"])
    game.snapshot["hands"].reverse()
    game.save()
    assert list(audit.faults()) == [f"game {game.id}: its stored state is not what its moves give"]


@pytest.mark.parametrize(
    "tamper", [lambda rows: rows.update(amount=6), lambda rows: delete_row(rows[0])]
)
def test_an_edited_or_missing_payment_names_the_game_and_both_players(games, lan, minh, tamper):
    payment = Transfer.objects.filter(game=games["finished"], kind="payment")
    assert named_after(lambda: tamper(payment)) == {
        f"game {games['finished']}",
        f"player {lan.id}",
        f"player {minh.id}",
    }


def test_a_missing_release_is_found(games, minh):
    release = Transfer.objects.get(game=games["cancelled"], payee=minh.id)
    assert named_after(lambda: delete_row(release)) == {
        f"game {games['cancelled']}",
        f"player {minh.id}",
    }


@pytest.mark.parametrize("column", ["balance", "held"])
def test_an_edited_balance_names_the_player(games, minh, column):
    edit = Player.objects.filter(id=minh.id).update
    assert named_after(lambda: edit(**{column: F(column) + 1})) == {f"player {minh.id}"}


def test_renewing_seeds_spares_games_that_have_been_dealt(games, lan):
    def commitments():
        found = {status: lan.look({"id": id})["commitment"] for status, id in games.items()}
        return found | {"next": lan.get("/me")["next_commitment"]}

    before = commitments()
    call_command("renew_seeds")
    assert {key for key, value in commitments().items() if value != before[key]} == {"open", "next"}
    assert list(audit.faults()) == []
