"""A result and a resignation say what they cost, and why."""

from tests.helpers import at, refused

FULL = {"ruleset": "southern_full", "stake": 2}


def brief(debts, *keys):
    return [tuple(debt[key] for key in keys) for debt in debts]


def test_a_result_names_what_was_chopped_left_and_capped(lan, minh, anonymous, table):
    hands = "3S 4S 9S 9C 9D 9H | 2H 5D 6D 7C 2S"
    game = table([lan, minh], hands, **FULL, options={"loss_cap": 18})
    assert refused(anonymous.call("GET", at(game, "/reckoning"))) == (409, "not_finished")
    lan.move(game, action="play", cards="3S")
    minh.move(game, action="play", cards="2H")
    lan.move(game, action="play", cards="9S 9C 9D 9H")
    minh.move(game, action="pass")
    payments = lan.move(game, action="play", cards="4S")["result"]["payments"]

    debts = anonymous.get(at(game, "/reckoning"))["debts"]

    keys = ("from", "to", "stakes", "amount", "reason")
    assert brief([debt for debt in debts if debt["stakes"]], *keys) == brief(payments, *keys)
    chop, cards, leftover = debts
    bomb = {"seat": 0, "cards": ["9S", "9C", "9D", "9H"], "shape": "quad"}
    assert brief(chop["items"], "cards", "chopped_by") == [(["2H"], bomb)]
    assert brief(cards["items"], "cards", "stakes") == [(["5D", "6D", "7C", "2S"], 4)]
    assert brief(leftover["items"], "cards") == [(["2S"],)]
    assert (leftover["relief"], leftover["stakes"] < leftover["owed"]) == ("cap", True)


def test_resigning_before_a_first_card_is_quoted_as_frozen(lan, minh, hoa, outsider, table):
    game = table([lan, minh, hoa], "3S 4S | 5D 2H | 6S 2S", **FULL)

    quote = minh.get(at(game, "/resignation"))

    assert (quote["place"], quote["ends_game"], quote["may_rise"]) == (3, False, True)
    assert brief(quote["debts"], "reason", "to", "resigned") == [
        ("frozen", None, True),
        ("leftover", None, True),
    ]
    assert minh.look(game)["move_count"] == 0
    assert refused(outsider.call("GET", at(game, "/resignation"))) == (403, "not_seated")
    minh.move(game, action="resign")
    assert refused(minh.call("GET", at(game, "/resignation"))) == (422, "not_in_play")
    payments = hoa.move(game, action="resign")["result"]["payments"]
    paid = [payment for payment in payments if payment["from"] == 1]
    assert brief(paid, "reason", "amount") == brief(quote["debts"], "reason", "amount")


def test_a_block_either_way_rules_out_a_rematch(lan, minh, table):
    game = lan.move(table([lan, minh], "3S 4S | 5D 6D"), action="resign")
    assert lan.get(at(game, "/rematch"))["legal"]

    lan.ok("PUT", "/me/blocks/minh")

    for player in (lan, minh):
        assert not player.get(at(game, "/rematch"))["legal"]
        assert refused(player.call("POST", at(game, "/rematch"), {})) == (403, "forbidden")
    assert "block" not in minh.get(at(game, "/rematch"))["detail"]


def test_a_second_turn_after_a_pass_is_explained(lan, minh, hoa, table):
    hands = "3S 4S 2S | 5D 6D 7C 8C 9C 10C JC QD KD | 6S 7S"
    game = table([lan, minh, hoa], hands, ruleset="southern")
    lan.move(game, action="play", cards="3S")
    minh.move(game, action="pass")
    hoa.move(game, action="play", cards="6S")
    assert lan.move(game, action="play", cards="2S")["turn"] == 1

    assert "a run of 4 pairs may chop even after" in minh.get(at(game, "/ruling"))["detail"]


def test_bad_input_has_codes_and_bounds(lan):
    body = {"clock": {"turn_seconds": 1}, "client_seed": "x" * 65, "stake": None}
    faults = lan.call("POST", "/games", body).json()["faults"]
    assert {(*fault["path"], fault["code"], fault.get("limit")) for fault in faults} == {
        ("clock", "turn_seconds", "min_value", 2),
        ("client_seed", "too_long", 64),
        ("stake", "null", None),
    }
    body = {"name": "Tết", "rounds": 1, "terms": {"options": {"peeks": 9}}}
    (fault,) = lan.call("POST", "/tournaments", body).json()["faults"]
    assert fault["path"] == ["terms", "options", "peeks"]
