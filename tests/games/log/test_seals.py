import hashlib
import json

import rfc8785
from django.core.management import call_command

from games.proof.notes import Note
from games.proof.seals import check_seal
from games.proof.tiles import unbundle
from tests.games.log.helpers import checkpoint_of, grow, keys_of, log_file
from tests.harness.clients import play_together, seat_players
from tests.helpers import at, refused


def test_a_record_is_sealed_before_any_sweep_and_its_seal_stays(finish, lan, worker):
    grow(5)
    game = finish(clock={"turn_seconds": 30})
    record = lan.get(at(game, "/record"))
    assert record["clock"] == game["clock"]
    assert check_seal(record, keys_of(lan)).position == 5
    sealed = rfc8785.dumps({field: record[field] for field in ("head", "result", "clock")})
    entry = unbundle(log_file(lan, "tile/entries/000.p/6").content, 6)[5]
    assert entry == f"{game['id']} {hashlib.sha256(sealed).hexdigest()}\n".encode()

    finish()
    worker.sweep()
    lan.ok("PATCH", "/me", {"username": "lan2"})
    assert (lan.get(at(game, "/record"))["seal"], checkpoint_of(lan).size) == (record["seal"], 7)


def test_the_service_checks_a_seal_too(finish, lan):
    record = lan.get(at(finish(), "/record"))
    assert lan.post("/verify", **record)["valid"]
    record["clock"]["turn_seconds"] += 1
    assert [flaw["code"] for flaw in lan.post("/verify", **record)["problems"]] == ["seal"]


def test_a_signing_key_outlives_a_change_of_the_secret_key(anonymous, settings):
    settings.TIENLEN_SIGNING_KEY, settings.TIENLEN_PUBLIC_URL = "kept", "http://a.example:81"
    before = anonymous.get("/keys")
    settings.SECRET_KEY = "another"
    assert (anonymous.get("/keys"), before["origin"]) == (before, "a.example:81/log")


def test_a_dump_holds_the_log_but_no_secret(finish, lan, settings, capsys):
    settings.TIENLEN_SIGNING_KEY = "a secret of the operator's"
    seal = lan.get(at(finish(), "/record"))["seal"]
    call_command("dumpdata", "log")
    dump = capsys.readouterr().out
    assert seal["checkpoint"] in [row["fields"].get("note") for row in json.loads(dump)]
    assert "secret" not in dump


def test_a_receipt_from_mid_game_fits_the_record(lan, minh, verify, tmp_path):
    players = [lan, minh]
    game = seat_players(players)
    for moves in (0, 3, 1000):
        game = play_together(players, game, moves)
        answer = minh.call("GET", at(game, "/receipt"))
        note = Note.read(answer.text)
        assert note.lines == [
            "tienlen-receipt/1",
            game["id"],
            str(game["move_count"]),
            game["head"],
        ]
        assert note.signer(keys_of(lan))
        (tmp_path / f"{moves}.txt").write_bytes(answer.content)
    flags = [f"--receipt={file}" for file in tmp_path.glob("*.txt")]
    status, said = verify(lan.call("GET", at(game, "/record")).content, *flags)
    assert (status, said.count("Your receipt is the history")) == (0, 3)


def test_a_receipt_is_for_a_seated_player_from_the_deal_on(finish, lan, outsider, anonymous):
    def asking(client, game):
        return refused(client.call("GET", at(game, "/receipt")))[1]

    assert asking(lan, lan.post("/games")) == "not_started"
    assert asking(outsider, finish()) == "not_seated"
    assert asking(outsider, finish(private=True)) == "not_found"
    assert asking(anonymous, finish()) == "unauthenticated"
