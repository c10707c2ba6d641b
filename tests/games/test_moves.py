import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.rulesets import RULESETS, rules_for
from games.models import Game
from games.services import settlement
from tests.games.engine.positions import cases
from tests.helpers import at, bad_fields, chips, refused
from tienlen_service.plumbing.live import hints


@pytest.fixture
def game(table, lan, minh):
    return table([lan, minh], "3S 10D 10H | 4S 4H KS", stake=5)


def submit(player, game, **move):
    return player.call("POST", at(game, "/moves"), move)


def test_the_history(game, lan, minh, anonymous):
    lan.move(game, action="play", cards="3♠")
    minh.move(game, action="pass", cards=[], target=None)
    last = lan.move(game, action="play", cards=["t♡", "10d"])

    moves = anonymous.all(at(game, "/moves?limit=2"))
    assert [(m["number"], m["cards"], m["shape"], m["trick"], m["ends_trick"]) for m in moves] == [
        (1, ["3S"], "single", 1, False),
        (2, [], None, 1, True),
        (3, ["10D", "10H"], "pair", 2, True),
    ]
    assert (last["status"], last["head"]) == ("finished", moves[-1]["hash"])
    assert (last["turn"], last["table"], last["deadline"]) == (None, None, None)
    assert anonymous.all(at(game, "/moves?after_move=2")) == moves[2:]
    assert refused(submit(minh, game, action="resign")) == (422, "game_over")


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        ({"action": "play", "cards": "KS"}, (422, "cards_not_held")),
        ({"action": "play", "cards": "3S 3S"}, (422, "cards_not_held")),
        ({"action": "play"}, (422, "not_a_combination")),
        ({"action": "pass"}, (422, "must_lead")),
        ({"action": "peek", "target": 1}, (422, "cannot_peek")),
        ({"action": "play", "cards": "3S", "version": 0}, (409, "stale_version")),
        ({"action": "play", "cards": "3X"}, (400, "invalid")),
        ({"action": "play", "cards": [0]}, (400, "invalid")),
        ({"action": "play", "cards": "3S", "seat": 1}, (400, "invalid")),
        ({"action": "resign", "cards": "3S"}, (400, "invalid")),
        ({"action": "peek"}, (400, "invalid")),
        ({"action": "fold"}, (400, "invalid")),
    ],
)
def test_a_refused_move_changes_nothing(game, lan, move, expected):
    before = Game.objects.values().get()
    assert refused(submit(lan, game, **move)) == expected
    assert Game.objects.values().get() == before


def test_only_those_seated_move(game, outsider, anonymous):
    assert refused(submit(outsider, game, action="resign")) == (403, "not_seated")
    assert refused(submit(anonymous, game, action="resign")) == (401, "unauthenticated")


def test_a_refusal_speaks_vietnamese(game, lan, minh):
    lan.move(game)
    minh.http.headers["Accept-Language"] = "vi"
    detail = submit(minh, game, action="play", cards="4S 4H").json()["detail"]
    assert detail.startswith("Đôi 4 (4S 4H) không chặn được lá 3 (3S)")


def test_the_last_move_and_its_payments_commit_together(table, lan, minh, monkeypatch):
    game = table([lan, minh], "3S | 4S", stake=5)
    with monkeypatch.context() as broken:
        broken.setattr(settlement.ratings, "rate_game", lambda *_, **__: 1 / 0)
        broken.setitem(lan.http.event_hooks, "response", [])
        assert refused(submit(lan, game, action="play", cards="3S")) == (500, "server_error")
    assert (lan.look(game)["move_count"], chips(lan)) == (0, (995, 5))
    lan.move(game)
    assert chips(lan) == (1005, 0)


def test_only_the_peeker_sees_the_cards(table, lan, minh, hoa):
    game = table([lan, minh, hoa], "3S 5S | 4S 6S | 7S 8S", ruleset="street")
    you = minh.move(game, action="peek", target=2)["you"]
    assert (you["peeked"], you["peeks_left"]) == (
        [{"seat": 2, "cards": ["7S", "8S"], "move": 1}],
        0,
    )
    assert lan.look(game)["you"]["peeked"] == []
    assert [(m["action"], m["target"], m["cards"]) for m in lan.all(at(game, "/moves"))] == [
        ("peek", 2, [])
    ]


def test_each_payment_reaches_the_ledger_with_its_reason(table, lan, minh):
    game = table([lan, minh], "3S 2H 2S | JS JC JD JH 4S", ruleset="southern", stake=10)
    for player, cards in ((lan, "3S"), (minh, "4S"), (lan, "2H"), (minh, "JS JC JD JH")):
        player.move(game, action="play", cards=cards)
    paid = [(e["payment"], e["reason"], e["amount"]) for e in lan.all("/me/ledger")[2::-1]]
    assert paid == [(0, "chop", -20), (1, "place", -20), (2, "leftover", -10)]


def test_the_inbox_lists_my_turns_by_deadline(table, lan, minh):
    slow, fast = (table([lan, minh], "3S 5S | 4S", clock={"turn_seconds": s}) for s in (900, 90))
    theirs = table([minh, lan], "3S 5S | 4S")
    assert [game["id"] for game in lan.all("/me/turns?limit=1")] == [fast["id"], slow["id"]]
    lan.move(fast, action="resign")
    minh.move(theirs)
    assert [game["id"] for game in lan.all("/me/turns")] == [theirs["id"], slow["id"]]


def test_an_ordinary_move_takes_at_most_eight_statements(game, lan, minh):
    """With its key, and with a notice for the next player. BEGIN and COMMIT are not counted."""
    minh.post("/me/webhooks", url="https://hook.invalid/")
    with CaptureQueriesContext(connection) as queries:
        answer = lan.call("POST", at(game, "/moves"), {"action": "play", "cards": "3S"}, key="k")
    statements = [q["sql"] for q in queries if not q["sql"].startswith(("BEGIN", "COMMIT"))]
    assert answer.status_code == 201
    assert 0 < len(statements) <= 8, statements


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite is not a trip away")
def test_a_move_writes_in_one_statement_and_its_repeat_moves_nothing(game, lan, monkeypatch):
    # As in a web process, which sends its hints in batches.
    monkeypatch.setattr(hints, "local_handler", lambda *hint: None)
    call = ("POST", at(game, "/moves"), {"action": "play", "cards": "3S"})
    with CaptureQueriesContext(connection) as queries:
        first = lan.call(*call, key="k")
    verbs = [query["sql"].split()[0] for query in queries]
    assert verbs == ["SELECT", "BEGIN", "INSERT", "SELECT", "SELECT", "WITH", "COMMIT"]
    again = lan.call(*call, key="k")
    assert (again.status_code, again.headers["Idempotent-Replayed"]) == (201, "true")
    assert again.json()["version"] == first.json()["version"]


def test_the_hint_is_a_move_and_is_only_for_practice(table, lan, minh):
    practice = table([lan], "3S 9S | 4S 5S", bots=["easy"])
    assert lan.move(practice, **lan.get(at(practice, "/hint")))["move_count"] == 1
    assert refused(lan.call("GET", at(practice, "/hint"))) == (422, "not_your_turn")
    for game in (table([lan], "3S | 4S", bots=["easy"], stake=1), table([lan, minh], "3S | 4S")):
        assert refused(lan.call("GET", at(game, "/hint"))) == (403, "forbidden")


def test_the_referee_judges_every_worked_game(anonymous):
    for case in cases("games"):
        name, expected = case.pop("name"), case.pop("expect")
        answer = anonymous.call("POST", "/referee", case)
        assert answer.status_code == (422 if "code" in expected else 200), name
        assert {key: answer.json()[key] for key in expected} == expected, name


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"hands": ["3S"]}, "hands"),
        ({"hands": ["3S", ""]}, "hands"),
        ({"hands": ["3S", "4S 3S"]}, "hands"),
        ({"hands": ["3S", "4S"], "opener": 2}, "opener"),
        ({"hands": ["3S", "4S"], "moves": [{"seat": 2, "action": "pass"}]}, "moves"),
        ({"hands": ["3S", "4S"], "moves": [{"seat": 0, "action": "sing"}]}, "moves"),
        ({"hands": ["3S", "4S"], "moves": [{"seat": 0, "action": "pass"}] * 1001}, "moves"),
    ],
)
def test_the_referee_refuses_what_is_no_position(anonymous, body, field):
    assert bad_fields(anonymous.call("POST", "/referee", body)) == [field]


def test_the_rule_sets_are_listed(anonymous):
    listed = {r["name"]: r["rules"] for r in anonymous.all("/rulesets?limit=4")}
    assert listed == {name: rules_for(name).as_options() for name in RULESETS}
    for name, rules in cases("rulesets").items():
        assert rules.items() <= listed[name].items()


@pytest.mark.parametrize(
    ("cards", "code"),
    [("9S", None), ("4D", "does_not_beat"), ("4D,9S", "not_a_combination"), ("", None)],
)
def test_a_ruling_gives_the_engines_reason_and_plays_nothing(table, lan, minh, cards, code):
    game = table([lan, minh], "3S 8D JS | 4D 9S")
    for player, move in (
        (lan, {"cards": "3S"}),
        (minh, {"action": "pass"}),
        (lan, {"cards": "8D"}),
    ):
        player.move(game, **{"action": "play"} | move)
    ruling = minh.get(at(game, f"/ruling?cards={cards}"))
    assert (ruling["legal"], ruling["code"], bool(ruling["detail"])) == (not code, code, bool(code))
    assert minh.look(game)["move_count"] == 3


@pytest.mark.parametrize(
    ("ruleset", "hand", "reason"),
    [("northern", "4D 9H", "follow suit"), ("classic", "3C 3D", "Nothing in your hand")],
)
def test_a_ruling_says_why_nothing_can_be_played(table, lan, minh, ruleset, hand, reason):
    game = table([lan, minh], f"3S 3H JS | {hand}", ruleset=ruleset)
    lan.move(game, action="play", cards="3S" if ruleset == "northern" else "3S 3H")
    assert reason in minh.get(at(game, "/ruling"))["detail"]
