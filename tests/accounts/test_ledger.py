import csv
import io
from functools import partial

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection

from accounts.ledger import services as ledger
from accounts.ledger.models import Transfer
from accounts.ledger.statement import as_text
from accounts.models import Player
from games.models import Move
from tests.helpers import at, bad_fields, chips, refused, together


def lines(player, query=""):
    entries = reversed(player.all(f"/me/ledger?limit=2&{query}"))
    return [(e["kind"], e["amount"], e["balance"], e["held"]) for e in entries]


def statement(player, query=""):
    text = player.call("GET", f"/me/ledger.csv?{query}").content.decode()
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:])))


def test_a_game_releases_each_hold_and_then_pays(table, lan, minh, hoa):
    game = table([lan, minh, hoa], "3S | 4S | 3C 3D", stake=10)
    lan.move(game)
    minh.move(game)

    assert lines(hoa) == [
        ("grant", 1000, 1000, 0),
        ("hold", -20, 980, 20),
        ("release", 20, 1000, 0),
        ("payment", -10, 990, 0),
        ("payment", -10, 980, 0),
    ]
    paid = minh.get("/me/ledger")["results"][0]
    assert (paid["game"], paid["payment"], paid["reason"]) == (game["id"], 1, "loser")
    assert paid["counterparty"] == {"id": hoa.id, "username": "hoa"}


def test_the_house_stands_for_bots_and_does_not_pay_itself(table, lan, worker):
    game = table([lan], "3S | 4S | 3C 3D", stake=10, bots=["easy", "easy"])
    lan.move(game)
    worker.run()

    assert len(lan.look(game)["result"]["payments"]) == 2
    assert Transfer.objects.filter(kind="payment").count() == 1
    assert lan.get("/me/ledger")["results"][0]["counterparty"] is None
    assert chips(lan) == (1010, 0)


def test_no_stake_writes_no_entry(table, lan, minh):
    result = lan.move(table([lan, minh], "3S | 4S"))["result"]
    assert result["payments"] == [{"from": 1, "to": 0, "stakes": 1, "amount": 0, "reason": "loser"}]
    assert lines(lan) == [("grant", 1000, 1000, 0)]


def test_filters(time, lan):
    time.jump(days=1)
    since = time.now.isoformat()
    game = lan.post("/games", stake=1)
    time.jump(days=1)
    lan.post(at(game, "/leave"))

    assert [line[0] for line in lines(lan, f"game={game['id']}")] == ["hold", "release"]
    assert [row["kind"] for row in statement(lan, f"since={since}")] == ["hold", "release"]
    assert [row["kind"] for row in statement(lan, f"until={since}")] == ["grant"]
    assert len(statement(lan, f"until={time.now.date()}")) == 2
    assert bad_fields(lan.call("GET", "/me/ledger?since=yesterday&game=1")) == ["game", "since"]


def test_the_statement_keeps_names_whole_and_text_as_text(table, sign_up, lan):
    lan.move(table([lan, sign_up("Đỗ Thị Hằng")], "3S | 4S", stake=7))
    reasons = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", 'a "b", c']
    for reason in reasons:
        call_command("adjust", "LAN", "-1", f"--reason={reason}")

    rows = statement(lan)

    assert ",".join(rows[0]) == "id,at,kind,amount,balance,held,game,payment,counterparty,reason"
    assert rows[3]["counterparty"] == "Đỗ Thị Hằng"
    assert [row["reason"] for row in rows[4:]] == [
        *(f"'{r.strip()}" for r in reasons[:-1]),
        reasons[-1],
    ]
    assert as_text(" =1") == "' =1"
    assert (rows[-1]["amount"], rows[-1]["balance"]) == ("-1", "1001")


def test_a_refill_counts_held_chips_and_comes_once_a_day(time, lan):
    assert refused(lan.call("POST", "/me/refill")) == (409, "refill_unavailable")
    lan.post("/games", stake=10)
    call_command("adjust", "lan", "-950", "--reason=test")

    assert lan.post("/me/refill")["balance"] == 170

    call_command("adjust", "lan", "-100", "--reason=test")
    time.jump(hours=23)
    assert refused(lan.call("POST", "/me/refill")) == (409, "refill_unavailable")
    time.jump(hours=1)
    assert lan.post("/me/refill")["balance"] == 170


@pytest.mark.parametrize(
    ("user", "amount", "reason", "message"),
    [
        ("lan", "-1001", "x", "only 1,000"),
        ("lan", "0", "x", "must not be 0"),
        ("lan", str(10**30), "x", "beyond"),
        ("lan", "5", " ", "reason"),
        ("nobody", "5", "x", "No player"),
    ],
)
def test_a_bad_adjustment_changes_nothing(lan, user, amount, reason, message):
    with pytest.raises(CommandError, match=message):
        call_command("adjust", user, amount, reason=reason)
    assert lines(lan) == [("grant", 1000, 1000, 0)]


@pytest.mark.parametrize("model", [Move, Transfer])
@pytest.mark.parametrize("statement", ["UPDATE {} SET at = at", "DELETE FROM {}"])
def test_the_database_refuses_to_change_history(table, lan, minh, model, statement):
    lan.move(table([lan, minh], "3S | 4S"))
    with pytest.raises(IntegrityError, match="append-only"), connection.cursor() as cursor:
        cursor.execute(statement.format(model._meta.db_table))


@pytest.mark.parametrize("column", ["balance", "held"])
def test_the_database_refuses_negative_chips(lan, column):
    with pytest.raises(IntegrityError, match=f"{column}_not_negative"):
        Player.objects.update(**{column: -1})


def test_a_commit_in_the_midst_of_a_read_makes_the_statement_skip_nothing(lan):
    player = Player.objects.get()
    committed = []

    def commit_between_the_two_sides(execute, sql, *rest):
        if '"payee_id" =' in sql and not committed:
            pay = partial(ledger.adjust, player_id=player.id, reason="x")
            committed.extend(together(lambda: [pay(amount=-2), pay(amount=4)]))
        return execute(sql, *rest)

    with connection.execute_wrapper(commit_between_the_two_sides):
        assert [row["amount"] for row in statement(lan)] == ["1000", "-2", "4"]


def test_holds_and_releases_can_be_left_out(lan):
    lan.post(at(lan.post("/games", stake=10), "/leave"))

    assert [kind for kind, *_ in lines(lan)] == ["grant", "hold", "release"]
    assert [kind for kind, *_ in lines(lan, "holds=false")] == ["grant"]
    assert [row["kind"] for row in statement(lan, "holds=false")] == ["grant"]
