"""Samples the hidden hands, each with the probability that the reader network gives it."""

import math

import numpy as np

from games.bots.compiled.jit import Floats, Integers, Records, entry, inner
from games.bots.compiled.networks import likelihood, run_reader, school_chances
from games.bots.model.plays import lowest_cards
from games.bots.model.position import Position
from games.bots.model.terms import Terms
from games.bots.model.weights import Matrix
from games.engine.cards import CardSet
from games.engine.state import Seat

_SWAPS_TO_SETTLE, _SWAPS_BETWEEN = 400, 40
UNDEALT: Seat = -1


@entry
def guess_hands(
    reader: Matrix,
    tables: Records,
    guesses: Records,
    tells: Integers,
    work: Matrix,
    seed: int,
    trust: float,
) -> None:
    """Fill `guesses`, whose first is the position as the seat on turn sees it, with whole ones.

    A Metropolis walk: two hidden cards change places, and stay so if that fits the moves. A hand
    that the position already shows stays as it is.
    """
    np.random.seed(seed)
    terms, position = tables[0], guesses[0]
    run_reader(reader, terms, position, tells, work)
    hidden = position.unplayed
    for seat in range(terms.seats):
        hidden ^= position.hands[seat]
    rest = hidden
    for seat in range(terms.seats):
        if not position.hands[seat]:
            position.hands[seat] = lowest_cards(rest, position.cards_left[seat])
            rest ^= position.hands[seat]
    for guess in range(len(guesses)):
        guesses[guess] = guesses[max(guess - 1, 0)]
        position = guesses[guess]
        for _ in range(_SWAPS_BETWEEN if guess else _SWAPS_TO_SETTLE):
            one, other = random_card(hidden), random_card(hidden)
            giver, taker = holder(terms, position, one), holder(terms, position, other)
            if giver == taker:
                continue
            gain = swap_gain(terms, position, work, giver, taker, one | other)
            if np.random.random() < math.exp(trust * gain):
                for seat in (giver, taker):
                    if seat != UNDEALT:
                        position.hands[seat] ^= one | other


@entry
def guess_schools(
    profiler: Matrix, tables: Records, seen: Records, tells: Integers, work: Matrix, chances: Floats
) -> None:
    """Set `chances[seat, school]`, from that seat's moves alone."""
    run_reader(profiler, tables[0], seen[0], tells, work)
    for seat in range(tables[0].seats):
        school_chances(work, seat, chances[seat])


@inner
def random_card(cards: CardSet) -> CardSet:
    for _ in range(int(np.random.random() * cards.bit_count())):
        cards &= cards - 1
    return cards & -cards


@inner
def holder(terms: Terms, position: Position, card: CardSet) -> Seat:
    for seat in range(terms.seats):
        if position.hands[seat] & card:
            return seat
    return UNDEALT


@inner
def swap_gain(
    terms: Terms, position: Position, work: Matrix, giver: Seat, taker: Seat, cards: CardSet
) -> float:
    """How much likelier, as a log, the hands would be if two holders swapped these two cards."""
    gain = 0.0
    for seat in (giver, taker):
        if seat != UNDEALT:
            hand = position.hands[seat]
            swapped = likelihood(terms, work, seat, hand ^ cards)
            gain += swapped - likelihood(terms, work, seat, hand)
    return gain
