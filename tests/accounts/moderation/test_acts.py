"""The operator's commands."""

import unicodedata
from uuid import UUID

import pytest
from django.core.management import CommandError

from accounts.models import Player
from accounts.moderation.models import Act
from games.services import audit
from tests.harness.clients import PASSWORD, seat_players
from tests.helpers import at, bad_fields, chips, refused

SLOW = {"turn_seconds": 14 * 86400}


def log():
    return list(Act.objects.order_by("id").values_list("kind", "operator", "reason", "detail"))


def chips_of(player):
    return Player.objects.values_list("balance", "held").get(id=player.id)


@pytest.mark.parametrize("act", ["suspend", "erase"])
def test_nobody_is_left_waiting_for_one_who_was_put_out(run, lan, minh, hoa, act):
    hosted = seat_players([lan, minh], players=3, stake=10)
    joined = seat_players([minh, lan], players=3, stake=20)
    invited = minh.post("/games", invite=["lan"])
    duel = seat_players([lan, minh], stake=5, clock=SLOW, ruleset="classic")
    three = seat_players([lan, minh, hoa], clock=SLOW, ruleset="classic")

    run(act, "LAN", "--reason=Abuse", "--operator=Thu")

    assert minh.look(hosted)["status"] == "cancelled"
    for game in map(minh.look, (joined, invited)):
        assert (game["status"], game["seats"][1]["state"]) == ("open", "free")
        assert game["seats"][1]["invited"] is None
    assert minh.look(duel)["result"]["places"] == [2, 1]
    assert [s["state"] for s in minh.look(three)["seats"]] == ["resigned", "playing", "playing"]
    assert hoa.post("/games/quick", players=3, stake=10)["id"] != hosted["id"]
    assert chips_of(lan) == (995, 0)
    assert lan.call("GET", "/me").is_client_error
    assert log() == [(act, "Thu", "Abuse", "")]
    assert list(audit.faults()) == []


def test_the_sweep_finishes_a_suspension_that_was_cut_short(lan, minh, worker):
    hosted = seat_players([lan, minh], players=3)
    duel = seat_players([lan, minh], clock=SLOW, ruleset="classic")
    Player.objects.filter(id=lan.id).update(is_active=False)
    if duel["turn"] == 1:
        minh.move(duel)
    worker.sweep()
    assert [minh.look(game)["status"] for game in (hosted, duel)] == ["cancelled", "finished"]


def test_reinstating(run, lan, monkeypatch):
    monkeypatch.setenv("LOGNAME", "thu")
    run("suspend", lan.id, "--reason=Abuse")
    assert refused(lan.call("GET", "/me")) == (403, "forbidden")
    run("reinstate", "lan", "--reason=Said sorry")
    assert lan.post("/games")["status"] == "open"
    assert log()[1] == ("reinstate", "thu", "Said sorry", "")


def test_an_imposed_name_shows_everywhere_and_the_old_ones_are_barred(run, lan, minh, time):
    game = seat_players([lan, minh])
    lan.ok("PATCH", "/me", {"username": "rude"})

    run("rename", "rude", "--reason=Rude")

    name = minh.look(game)["seats"][0]["player"]["username"]
    assert name.startswith("player-")
    assert log()[0][2:] == ("Rude", f"from rude to {name}")
    for player, old in ((lan, "rude"), (lan, "Rude"), (lan, "lan"), (minh, "rude")):
        assert bad_fields(player.call("PATCH", "/me", {"username": old})) == ["username"]
    assert lan.ok("PATCH", "/me", {"username": "polite"})["username"] == "polite"


def test_a_suspended_player_is_renamed_too(run, lan, anonymous):
    run("suspend", "lan", "--reason=Rude")
    run("rename", "lan", unicodedata.normalize("NFD", " Hằng "), "--reason=Rude")
    assert anonymous.get("/players/Hằng")["id"] == lan.id


def test_erasing_leaves_no_name_in_the_log(run, lan, anonymous):
    run("rename", "lan", "hằng", "--reason=Asked")
    run("erase", "hằng", "--reason=Asked")
    assert [detail for *_, detail in log()] == ["", ""]
    assert anonymous.call("POST", "/tokens", {"username": "hằng", "password": PASSWORD}).is_error
    for act in ("suspend", "reinstate", "rename", "erase"):
        with pytest.raises(CommandError, match="has been deleted"):
            run(act, lan.id, "--reason=Again")


def test_a_corrected_payout_is_on_the_statement_with_its_game(run, lan, minh, hoa):
    game = seat_players([lan, minh], stake=10, ruleset="classic")
    correction = ["10", "--reason=Server fault", f"--game={game['id']}"]
    with pytest.raises(CommandError, match="not finished"):
        run("adjust", "lan", *correction)
    lan.move(game, action="resign")
    with pytest.raises(CommandError, match="sat in no game"):
        run("adjust", "hoa", *correction)

    assert run("adjust", "lan", *correction) == "lan now has 1,000 free chips.\n"

    entry = lan.get(f"/me/ledger?game={game['id']}")["results"][0]
    assert (entry["kind"], entry["amount"], entry["reason"]) == ("adjustment", 10, "Server fault")
    assert [detail for *_, detail in log()] == [f"+10 chips for game {game['id']}"]
    assert lan.get(at(game, "/record"))["result"]["places"] == [2, 1]
    assert list(audit.faults()) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["suspend", "lan"], "--reason"),
        (["suspend", "lan", "--reason=two\nlines"], "one line"),
        (["suspend", "lan", "--reason=" + "x" * 201], "200 characters"),
        (["suspend", "lan", "--reason=x", "--operator= "], "operator's name"),
        (["erase", "nobody", "--reason=x"], "No player"),
        (["reinstate", "lan", "--reason=x"], "not suspended"),
        (["rename", "lan", "MINH", "--reason=x"], "taken"),
        (["rename", "lan", "house", "--reason=x"], "the house"),
        (["rename", "lan", "<b>", "--reason=x"], "letters, digits"),
        (["adjust", "lan", "5", "--reason=x", "--game=7"], "UUID"),
        (["adjust", "lan", "5", "--reason=x", "--game="], "UUID"),
        (["adjust", "lan", "5", "--reason=x", f"--game={UUID(int=7)}"], "sat in no game"),
        (["adjust", "lan", "-1001", "--reason=x"], "only 1,000"),
    ],
)
def test_a_bad_act_changes_and_logs_nothing(run, lan, minh, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run(*arguments)
    assert (lan.get("/me")["username"], chips(lan), log()) == ("lan", (1000, 0), [])
