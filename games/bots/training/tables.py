"""The tables at which the networks practise: every rule set, scoring and number of seats."""

import random
from typing import Any

import numpy as np

from games.bots.compiled.jit import Records, inner, records
from games.bots.compiled.networks import draw
from games.bots.compiled.styles import SCHOOL_SHARES, SHARE_ALIKE
from games.bots.model.position import DECK, NO_SEAT, SCHOOLS, STYLES_A_SCHOOL, Numbers, Position
from games.bots.model.terms import SCORINGS, Terms, terms_of
from games.engine.cards import lowest
from games.engine.rules import MAX_SEATS
from games.engine.rulesets import RULESETS, rules_for
from games.engine.state import Seat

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
        position.paid[seat] = position.stakes[seat] = position.styles[seat] = 0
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
def seat_opponents(terms: Terms, position: Position) -> Seat:
    """Draw a style for every seat but one, and return that one."""
    learner, style = np.random.randint(0, terms.seats), _some_style()
    are_alike = np.random.random() < SHARE_ALIKE
    for seat in range(terms.seats):
        if seat != learner:
            position.styles[seat] = style if are_alike else _some_style()
    return learner


@inner
def _some_style() -> int:
    school = draw(SCHOOL_SHARES, SCHOOLS, np.random.random())
    return school * STYLES_A_SCHOOL + np.random.randint(0, STYLES_A_SCHOOL) if school else 0
