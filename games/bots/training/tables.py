"""The tables at which the networks practise: every rule set, scoring and number of seats."""

import random
from typing import Any, NamedTuple

import numpy as np

from games.bots.compiled.jit import Floats, Records, inner, records
from games.bots.compiled.networks import draw, lean, weigh_moves
from games.bots.model.habits import HABITS, PLAIN, RULES_OF_THUMB, plain_choice
from games.bots.model.position import DECK, NO_SEAT, Numbers, Position, SeatSet
from games.bots.model.terms import SCORINGS, Terms, terms_of
from games.bots.model.weights import Matrix
from games.engine.cards import lowest
from games.engine.rules import MAX_SEATS
from games.engine.rulesets import RULESETS, rules_for

BLANK = Position([0] * 4, [0] * 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, [0] * 4, 0, 0, 0, [0] * 4, [0] * 4)
# Named, so that a new rule set does not change what a seed learns.
_RULESETS = (
    "classic",
    "street",
    "thirteen",
    "southern",
    "southern_count",
    "northern",
    "southern_full",
)
_PRICES = ("penalties", "loss_cap", "three_of_spades_win", "three_of_spades_left", "covers")
_FLAGS = ("twos_in_runs", "follow_suit", "finish_on_two", "pass_locks_out")


class League(NamedTuple):
    """Who sits against the learner. At the remaining tables it plays itself."""

    plain: float
    """The share of tables with plain players."""
    rivals: float = 0.0
    """The share at which another policy plays."""
    leaning: float = 0.0
    """The share of that policy's seats that have leanings."""


def practice_tables(seed: int, count: int = 2000) -> Records:
    """Mostly the default rules and four seats, as at real tables."""
    rng = random.Random(seed)
    tables = []
    for _ in range(count):
        ruleset = rng.choice(["classic", "classic", "classic", *_RULESETS])
        options: dict[str, Any] = {}
        if ruleset == "classic" and rng.random() < 0.55:
            options["scoring"] = "winner_takes_all"
        elif rng.random() < 0.25:
            options = _house_rules(rng, ruleset)
        tables.append(terms_of(rules_for(ruleset, options), rng.choice([2, 3, 4, 4, 4, 4])))
    return records(tables)


def _house_rules(rng: random.Random, ruleset: str) -> dict[str, Any]:
    options = {flag: not RULESETS[ruleset].options[flag] for flag in _FLAGS if rng.random() < 0.25}
    prices = RULESETS[rng.choice(_RULESETS)].options
    options |= {name: prices[name] for name in _PRICES}
    return options | {
        "scoring": rng.choice(SCORINGS),
        "three_player_deal": rng.choice([13, 17]),
    }


@inner
def deal(terms: Terms, position: Position, deck: Numbers) -> None:
    """Start a game in `position`. One in four is opened as a rematch is, by any seat."""
    for card in range(52):
        other = np.random.randint(0, card + 1)
        deck[card] = deck[other]
        deck[other] = card
    for seat in range(MAX_SEATS):
        position.hands[seat] = position.places[seat] = 0
        position.paid[seat] = position.stakes[seat] = position.habits[seat] = 0
        position.denied[seat] = position.surprises[seat] = position.passed[seat] = 0
    for index in range(terms.seats * terms.cards_each):
        position.hands[index % terms.seats] |= 1 << deck[index]
    position.turn = 0
    position.must_open_with_lowest = int(np.random.random() < 0.75)
    for seat in range(terms.seats if position.must_open_with_lowest else 0):
        if lowest(position.hands[seat]) < lowest(position.hands[position.turn]):
            position.turn = seat
    if terms.cards_each == 17:
        position.hands[position.turn] |= 1 << deck[51]
    for seat in range(MAX_SEATS):
        position.cards_left[seat] = position.hands[seat].bit_count()
    position.unplayed = DECK
    position.in_play = (1 << terms.seats) - 1
    position.table = position.declined = position.locked_out = 0
    position.has_played = position.frozen = position.pot = position.won_with_three = 0
    position.passer = position.feeder = position.fed = NO_SEAT


@inner
def seat_league(terms: Terms, position: Position, league: League) -> SeatSet:
    """Perhaps give away all seats but one, or some of them, and return those.

    Often their players are all alike.
    """
    luck = np.random.random()
    if luck >= league.plain + league.rivals:
        return 0
    is_plain = luck < league.plain
    learner, habits = np.random.randint(0, terms.seats), _some_habits(is_plain, league)
    mixed, alike = np.random.random() < 0.25, np.random.random() < 0.6
    given = 0
    for seat in range(terms.seats):
        if seat != learner and not (mixed and np.random.random() < 0.5):
            position.habits[seat] = habits if alike else _some_habits(is_plain, league)
            given |= 1 << seat
    return given


@inner
def styled_choice(
    policy: Matrix,
    terms: Terms,
    position: Position,
    moves: Numbers,
    count: int,
    work: Matrix,
    chances: Floats,
) -> int:
    """The index of the move that the seat on turn makes, as its habits say."""
    habits = position.habits[position.turn]
    if habits & PLAIN:
        return plain_choice(terms, position, moves, count, np.random.random())
    weigh_moves(policy, terms, position, moves, count, work, chances)
    lean(chances, moves, count, habits, 1.0)
    return draw(chances, count, np.random.random())


@inner
def _some_habits(is_plain: bool, league: League) -> int:
    if not is_plain and np.random.random() >= league.leaning:
        return 0
    first, end = (0, RULES_OF_THUMB) if is_plain else (RULES_OF_THUMB, HABITS)
    habits = 1 << np.random.randint(first, end)
    for bit in range(first, end):
        habits |= int(np.random.random() < 0.25) << bit
    return habits
