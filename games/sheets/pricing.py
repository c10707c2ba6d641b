"""Turns a described hand into the engine's `Ending`, which the engine then prices."""

from collections.abc import Sequence

from games.engine.cards import THREE_OF_SPADES, read_set
from games.engine.combinations import combination_of
from games.engine.payments import Ending, Held, price_of
from games.engine.reckoning import Line, Play, reckon
from games.engine.rules import Rules
from games.engine.shapes import SHAPES, Combination, Shape
from games.engine.state import Chop, SeatState
from games.sheets.descriptions import ChopPlay, Description, Left

SOME_BOMB = Shape("bomb", 0, 0)
"""A trick's last bomb has no price, so the keeper need not say which it was."""


def price(hand: Description, rules: Rules) -> list[Line]:
    """For a hand that `possibility.check` has passed."""
    chops, chains = [], {}
    for trick, plays in enumerate(hand.chops):
        chain = [Play(play.seat, made) for play in plays if (made := combination(play, rules))]
        if prices := rules.penalties:
            pot = sum(price_of(play.combination, prices) for play in chain[:-1])
            chops.append(Chop(trick, plays[-2].seat, plays[-1].seat, pot, plays[-2].out))
            chains[trick] = chain
    ending = Ending(
        rules=rules,
        places=tuple(hand.places),
        seat_states=seat_states(hand, rules),
        hands=tuple(map(_held, left_of(hand))),
        chops=tuple(chops),
        instant_win=hand.instant_win,
        won_with_three=read_set(hand.last_play) == THREE_OF_SPADES,
        coverer=hand.covered_by,
    )
    return reckon(ending, chains)


def seat_states(hand: Description, rules: Rules) -> tuple[SeatState, ...]:
    """The frozen take the last places. Where play goes on, one other seat is left with cards."""
    unfrozen = len(hand.places) - len(hand.frozen)
    gone_out = 0 if hand.instant_win else max(1, unfrozen - 1) if rules.plays_on else 1
    return tuple(
        "frozen" if seat in hand.frozen else "out" if place <= gone_out else "playing"
        for seat, place in enumerate(hand.places)
    )


def left_of(hand: Description) -> Sequence[Left]:
    return hand.left or [Left()] * len(hand.places)


def combination(play: ChopPlay, rules: Rules) -> Combination | None:
    """None if its cards form none."""
    if play.cards:
        return combination_of(read_set(play.cards), rules)
    return Combination(SHAPES[play.shape] if play.shape else SOME_BOMB, 0)


def _held(left: Left) -> Held:
    return Held(left.count or 0, read_set(left.cards), tuple(SHAPES[name] for name in left.bombs))
