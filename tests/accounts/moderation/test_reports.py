import pytest
from django.core.management import CommandError

from accounts.moderation.models import Act, Report
from tests.games.tournaments.leagues import League
from tests.harness.clients import seat_players
from tests.helpers import at, bad_fields, refused


def test_an_operator_reads_a_report_and_closes_it(run, lan, minh):
    game = seat_players([lan, minh])
    said = minh.post(at(game, "/messages"), text="Đồ ngốc")
    report = lan.post("/reports", player="MINH", message=said["id"], reason="Rude")
    # An earlier release took control characters.
    Report.objects.update(reason="Rude\n\x1b[2J")
    assert (report["player"]["id"], report["game"]) == (minh.id, game["id"])

    listed = run("reports")

    assert listed.splitlines()[2:] == [
        "about    minh",
        "from     lan",
        f"game     {game['id']}",
        "message  'Đồ ngốc'",
        r"reason   'Rude\n\x1b[2J'",
    ]
    assert run("reports", "minh") == listed
    assert run("reports", "lan") == "There are no reports.\n"
    closing = ["reports", "--close", report["id"], "--reason=Warned"]
    with pytest.raises(CommandError, match="reason"):
        run(*closing[:-1])
    run(*closing)
    with pytest.raises(CommandError, match="closed already"):
        run(*closing)
    assert run("reports") == "There are no reports.\n"
    assert f"{report['id']} (closed)" in run("reports", "--all")
    assert Act.objects.values_list("kind", "reason").get() == ("close_report", "Warned")


def test_closing_what_is_no_report(run):
    with pytest.raises(CommandError, match="No report"):
        run("reports", "--close=7", "--reason=x")


def test_a_bad_report_is_not_kept(lan, minh, hoa):
    unseen = seat_players([minh, hoa], private=True)
    without_minh = hoa.post("/games")
    for field, value in [
        ("player", "nobody"),
        ("player", "lan"),
        ("reason", " "),
        ("reason", "x" * 1001),
        ("game", unseen["id"]),
        ("game", without_minh["id"]),
        ("game", minh.id),
    ]:
        body = {"player": "minh", "reason": "Rude", field: value}
        assert bad_fields(lan.call("POST", "/reports", body)) == [field]
    assert not Report.objects.exists()


def test_whoever_may_watch_a_private_tournament_reports_from_its_games(
    lan, minh, hoa, outsider, worker
):
    (game,) = League(hoa, worker, [lan, minh], private=True).start().in_play
    body = {"player": "minh", "game": game["id"], "reason": "Stalls"}

    assert hoa.post("/reports", **body)["game"] == game["id"]
    assert bad_fields(outsider.call("POST", "/reports", body)) == ["game"]


def test_reports_are_limited_and_a_repeat_is_one(lan, minh, settings):
    settings.TIENLEN_THROTTLE = True
    body = {"player": minh.id, "reason": "Rude"}
    for key in ["first", "first", *map(str, range(19))]:
        assert lan.call("POST", "/reports", body, key=key).status_code == 201
    answer = lan.http.post("/reports", json=body, headers={"Accept-Language": "vi"})
    assert refused(answer) == (429, "throttled")
    assert (answer.json()["cause"], answer.json()["counted"]) == ("rate", "lượt báo cáo")
    assert Report.objects.count() == 20
