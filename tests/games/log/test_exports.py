import io
import json
import zipfile
from datetime import timedelta

from django.core.management import call_command

from games.log import exports, personal
from tests.games.log.helpers import keys_of
from tests.harness.clients import play_together, seat_players
from tests.helpers import at, refused
from tienlen_service.plumbing.clock import now, rfc3339


def files_in(export):
    with zipfile.ZipFile(io.BytesIO(export)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_an_export_holds_my_history_and_verifies(finish, lan, minh, hoa, verify, monkeypatch):
    monkeypatch.setattr(exports, "_GAMES_A_BATCH", 2)
    mine = [
        finish(stake=5),
        finish(private=True),
        lan.move(seat_players([lan, hoa]), action="resign"),
    ]
    hoa.move(seat_players([hoa, minh]), action="resign")
    lan.post(at(lan.post("/games", stake=1), "/leave"))
    live = seat_players([lan, minh], stake=2)
    call_command("adjust", "lan", "7", reason="=sửa sai")
    said = lan.post(at(live, "/messages"), text="Chào!")
    minh.post(at(live, "/messages"), text="Not Lan's.")

    answer = lan.call("GET", "/me/export")
    assert "attachment" in answer.headers["content-disposition"]
    files = files_in(answer.content)
    assert json.loads(files["profile.json"]) == lan.get("/me")
    assert json.loads(files["messages.json"]) == [said]
    assert files["ledger.csv"] == lan.call("GET", "/me/ledger.csv").content
    assert {name: json.loads(data) for name, data in files.items() if "records/" in name} == {
        f"records/{game['id']}.json": lan.get(at(game, "/record")) for game in mine
    }
    status, said = verify(answer.content, "--key", keys_of(lan)[0])
    assert status == 0, said
    for words in ("Records: 3", "adjustment +7", "grant +1,000", f"Held for {live['id']}"):
        assert words in said


def test_it_holds_my_blocks_holidays_and_reports_and_no_one_elses(lan, minh, hoa, monkeypatch):
    monkeypatch.setattr(personal, "_BATCH", 1)
    for name in ("minh", "hoa"):
        lan.ok("PUT", f"/me/blocks/{name}")
    minh.ok("PUT", "/me/blocks/lan")
    report = lan.post("/reports", player="minh", reason="Nói bậy.")
    minh.post("/reports", player="lan", reason="Not for Lan to read.")
    for player in (lan, minh):
        player.ok("PUT", "/me/holiday", {"until": rfc3339(now() + timedelta(days=2))})

    files = files_in(lan.call("GET", "/me/export").content)
    blocks, holidays, reports = (
        json.loads(files[f"{name}.json"]) for name in ("blocks", "holidays", "reports")
    )
    assert [block["blocked_id"] for block in blocks] == [minh.id, hoa.id]
    assert [holiday["ends_at"] for holiday in holidays] == [lan.get("/me")["holiday"]["until"]]
    assert reports == [{"player_id": report.pop("player")["id"], **report}]


def test_a_new_players_export_verifies(lan, verify):
    assert verify(lan.call("GET", "/me/export").content)[0] == 0


def test_games_that_end_during_an_export_are_left_out_whole(finish, lan, minh, verify):
    finish(stake=1)
    live = seat_players([lan, minh], stake=2)
    chunks = exports.export(player_id=lan.id)
    play_together([lan, minh], live)
    finish(stake=3)
    status, said = verify(b"".join(chunks))
    assert (status, "Records: 1\n" in said) == (0, True)


def test_it_comes_a_piece_at_a_time(finish, lan, monkeypatch):
    monkeypatch.setattr(exports, "_CHUNK_BYTES", 500)
    for _ in range(4):
        finish()
    chunks = list(exports.export(player_id=lan.id))
    assert (len(chunks) >= 5, "manifest" in files_in(b"".join(chunks))) == (True, True)


def test_exports_are_limited(lan, anonymous, settings):
    assert refused(anonymous.call("GET", "/me/export")) == (401, "unauthenticated")
    settings.TIENLEN_THROTTLE = True
    statuses = [lan.call("GET", "/me/export").status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]
