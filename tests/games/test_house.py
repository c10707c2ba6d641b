"""The house cannot be farmed."""

from uuid import UUID

import pytest

from accounts.ledger import services as ledger
from games.engine.incentives import option_that_rewards_losing
from games.engine.rulesets import RULESETS, rules_for
from games.models import Game
from games.services import house
from tests.helpers import at, bad_fields, chips, refused, together

AT_THE_LIMIT = (409, "house_limit")
PRICES = RULESETS["southern"].options["penalties"]
# A game of two by these terms holds 1,000 chips, and pays as much.
HIGH_STAKES = {"stake": 100, "options": {"scoring": "ranked", "place_prices": [10, 1]}}


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_house_plays_every_rule_set(ruleset, seats):
    assert option_that_rewards_losing(rules_for(ruleset), seats) is None


@pytest.mark.parametrize(
    ("ruleset", "options", "refused_at"),
    [
        ("classic", {"scoring": "ranked", "place_prices": [0, 100]}, [4]),
        ("classic", {"scoring": "ranked", "place_prices": [3, 3]}, []),
        ("classic", {"place_prices": [0, 100]}, []),
        ("southern", {"place_prices": [10, 5]}, [2, 3, 4]),
        ("southern", {"place_prices": [10, 5], "penalties": PRICES | {"frozen": 0}}, []),
        ("southern_count", {"penalties": PRICES | {"frozen": 1}}, [2, 3, 4]),
        ("southern_count", {"penalties": PRICES, "loss_cap": 4}, []),
        ("southern", {"penalties": PRICES | {"black_two": 3}}, [3, 4]),
        ("southern", {"penalties": PRICES | {"quad": 20}}, [3, 4]),
        ("southern", {"place_prices": [2, 0]}, [4]),
        ("southern", {"scoring": "loser_pays"}, [3, 4]),
        ("classic", {"three_of_spades_left": 10, "loss_cap": 10}, [3, 4]),
    ],
)
def test_options_that_reward_losing(ruleset, options, refused_at):
    rules = rules_for(ruleset, options)
    assert [n for n in (2, 3, 4) if option_that_rewards_losing(rules, n)] == refused_at


def test_they_are_refused_only_with_both_a_stake_and_a_bot(lan):
    options, bots = {"scoring": "ranked", "place_prices": [0, 100]}, ["easy"] * 3
    answer = lan.call("POST", "/games", {"options": options, "stake": 1, "bots": bots})
    assert (bad_fields(answer), answer.json()["option"]) == (["options"], "place_prices")
    lan.post("/games", options=options, bots=bots)
    game = lan.post("/games", options=options, stake=1)
    assert bad_fields(lan.call("POST", at(game, "/bots"), {"level": "easy"})) == ["options"]


def test_a_seat_holds_a_thousand_chips_at_most(lan):
    ledger.adjust(player_id=UUID(lan.id), amount=5000, reason="test")
    terms = {"ruleset": "southern", "stake": 51}
    answer = lan.call("POST", "/games", terms | {"bots": ["easy"]})
    assert bad_fields(answer) == ["stake"]
    assert "at most 50." in answer.json()["detail"]
    game = lan.post("/games", **terms)
    assert bad_fields(lan.call("POST", at(game, "/bots"), {"level": "easy"})) == ["stake"]
    assert lan.post("/games", ruleset="southern", stake=50, bots=["easy"])["hold"] == 1000


def test_nobody_joins_an_older_table_whose_terms_are_refused_now(lan, minh):
    game = lan.post("/games", stake=1, bots=["easy"], options={"scoring": "ranked"})
    Game.objects.update(rules=game["rules"] | {"place_prices": [1, 2]})
    assert bad_fields(minh.call("POST", at(game, "/join"))) == ["options"]


@pytest.fixture
def beat_a_bot(table, lan):
    def win():
        return lan.move(
            table([lan], "3S | 4S", bots=["easy"], **HIGH_STAKES), action="play", cards="3S"
        )

    return win


def test_winnings_close_every_way_to_a_bot_for_a_day(time, beat_a_bot, lan, minh):
    slow = {"stake": 1, "clock": {"turn_seconds": 3600}}
    beat_a_bot()
    time.jump(hours=1)
    last = beat_a_bot()
    assert chips(lan) == (3000, 0)
    with_a_bot, without = minh.post("/games", bots=["easy"], **slow), minh.post("/games", **slow)

    assert lan.post("/games/quick", **slow)["id"] == without["id"]
    for player, path, body in (
        (lan, "/games", {"stake": 1, "bots": ["easy"]}),
        (lan, at(last, "/rematch"), {}),
        (lan, at(with_a_bot, "/join"), {}),
        (lan, at(lan.post("/games", stake=1), "/bots"), {"level": "easy"}),
        (minh, at(without, "/bots"), {"level": "easy"}),
    ):
        assert refused(player.call("POST", path, body)) == AT_THE_LIMIT
    assert lan.post("/games", players=2, bots=["easy"])["status"] == "active"

    time.jump(hours=23, seconds=-1)
    assert refused(lan.call("POST", at(with_a_bot, "/join"))) == AT_THE_LIMIT
    time.jump(seconds=1)
    assert lan.post(at(with_a_bot, "/join"))["you"]


def test_only_the_net_of_games_with_the_house_counts(beat_a_bot, table, lan, minh):
    ledger.adjust(player_id=UUID(lan.id), amount=5000, reason="test")
    minh.move(table([lan, minh], "3S | 4S", **HIGH_STAKES), action="resign")
    lan.move(table([lan], "3S | 4S", bots=["easy"], **HIGH_STAKES), action="resign")
    for _ in range(3):
        beat_a_bot()
    assert refused(lan.call("POST", "/games", {"stake": 1, "bots": ["easy"]})) == AT_THE_LIMIT


def test_holds_count_and_no_race_passes_the_limit(new_client, lan, minh):
    for player in (lan, minh):
        ledger.adjust(player_id=UUID(player.id), amount=9000, reason="test")
    his, mine = minh.post("/games", bots=["easy"], **HIGH_STAKES), lan.post("/games", **HIGH_STAKES)
    calls = [("/games", HIGH_STAKES | {"bots": ["easy"]})] * 3
    calls += [(at(his, "/join"), {}), (at(mine, "/bots"), {"level": "easy"})]

    answers = together(
        *(lambda c=call: new_client().use(lan.token).call("POST", *c) for call in calls)
    )

    refusals = [refused(answer) for answer in answers if not answer.is_success]
    assert refusals == [AT_THE_LIMIT] * (len(calls) - house.MAX_WINNINGS // house.MAX_HOLD)
