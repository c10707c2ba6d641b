"""A table's rules as plain numbers, the form that compiled code can read."""

import math
from bisect import bisect
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, TypeAlias, get_args

from games.engine.cards import TWOS, CardSet, lowest, top_rank
from games.engine.rules import Penalties, Rules, Scoring
from games.engine.shapes import PAIR_RUNS, QUAD, SHAPES, TWOS_TARGETS, Shape

ShapeCode: TypeAlias = int
"""`16 * (width - 1) + length - 1`. A set of shapes has the bit of each code."""

SCORINGS = get_args(Scoring)
LOSER_PAYS, RANKED, PER_CARD, WINNER_TAKES_ALL = range(4)
_FIRST_TWOS_TARGET = 52
_TARGETS = _FIRST_TWOS_TARGET + len(TWOS_TARGETS)
_NO_CAP = 1 << 30


@dataclass(slots=True)
class Terms:
    seats: int
    cards_each: int
    shapes: int
    bomb_shapes: int
    interrupts: int
    bombs_against: Annotated[list[int], _TARGETS]
    run_cards: CardSet
    pair_runs: int
    follow_suit: int
    finish_on_two: int
    pass_locks_out: int
    scoring: int
    black_two: int
    red_two: int
    three_pairs: int
    quad: int
    four_pairs: int
    frozen: int
    loss_cap: int
    spread: float
    """Roughly how far one game's stakes lie from 0. The networks count in this unit."""
    plane: int
    """What the networks are told about the rules."""
    last_place: int
    third_place: int
    three_of_spades_win: int
    three_of_spades_left: int
    covers_frozen: int
    covers_last_card: int


@lru_cache(maxsize=128)
def terms_of(rules: Rules, seats: int) -> Terms:
    bombs_against = [0] * _TARGETS
    for code, name in enumerate(TWOS_TARGETS, _FIRST_TWOS_TARGET):
        bombs_against[code] = _shape_set(*rules.bombs_against(name))
    for name, shape in SHAPES.items():
        bombs_against[_code(shape)] = _shape_set(*rules.bombs_against(name))
    prices = rules.penalties or Penalties(0, 0, 0, 0, 0, 0)
    spread = _spread(rules, seats, prices)
    return Terms(
        seats=seats,
        cards_each=rules.cards_each(seats),
        shapes=_shape_set(*rules.shapes.values()),
        bomb_shapes=_shape_set(*rules.bomb_shapes),
        interrupts=_shape_set(*rules.interrupts),
        bombs_against=bombs_against,
        run_cards=(1 << 52) - 1 - (0 if rules.twos_in_runs else TWOS),
        pair_runs=rules.pair_runs,
        follow_suit=rules.follow_suit,
        finish_on_two=rules.finish_on_two,
        pass_locks_out=rules.pass_locks_out,
        scoring=SCORINGS.index(rules.scoring),
        **prices._asdict(),
        loss_cap=rules.loss_cap or _NO_CAP,
        last_place=rules.place_prices[0],
        third_place=rules.place_prices[1],
        three_of_spades_win=rules.three_of_spades_win,
        three_of_spades_left=rules.three_of_spades_left,
        covers_frozen="frozen" in rules.covers and prices.frozen > 0,
        covers_last_card="last_card" in rules.covers and not rules.plays_on,
        spread=spread,
        plane=_plane(rules, seats, prices, spread),
    )


def width_and_length(play: CardSet) -> tuple[int, int]:
    length = top_rank(play) - top_rank(lowest(play)) + 1
    return play.bit_count() // length, length


def shape_of(play: CardSet) -> ShapeCode:
    width, length = width_and_length(play)
    return 16 * (width - 1) + length - 1


def is_twos(play: CardSet) -> bool:
    """A single, pair or triple of twos."""
    return not play & ~TWOS and play != TWOS


def shapes_beating(terms: Terms, table: CardSet) -> int:
    """The table's own shape, and the bombs against it."""
    shape = shape_of(table)
    target = _FIRST_TWOS_TARGET + table.bit_count() - 1 if is_twos(table) else shape
    return 1 << shape | terms.bombs_against[target]


def _code(shape: Shape) -> ShapeCode:
    return 16 * (shape.width - 1) + shape.length - 1


def _shape_set(*shapes: Shape) -> int:
    return sum(1 << _code(shape) for shape in shapes)


def _spread(rules: Rules, seats: int, prices: Penalties) -> float:
    results = {"ranked": 0.85 * max(1, *rules.place_prices), "per_card": 4.5 * seats - 3}
    result = math.hypot(
        results.get(rules.scoring, math.sqrt(seats - 1)), 0.3 * rules.three_of_spades_left
    )
    bombs = prices.three_pairs + prices.quad
    spread = math.hypot(result, 0.6 * prices.red_two, 0.15 * bombs, 0.08 * seats * prices.frozen)
    return min(spread, (rules.loss_cap or _NO_CAP) * math.sqrt(seats - 1))


def _plane(rules: Rules, seats: int, prices: Penalties, spread: float) -> int:
    choices = (
        (4, SCORINGS.index(rules.scoring)),
        (4, 3 if rules.cards_each(seats) == 17 else seats - 2),
        (4, bisect((0.01, 0.4, 0.9), prices.red_two / spread)),
        (4, bisect((0.01, 0.8, 1.6), prices.quad / spread)),
        (4, bisect((0.01, 1.2, 2.4), prices.frozen / spread)),
    )
    unusual = (
        not rules.pair_runs,
        rules.twos_in_runs,
        rules.follow_suit,
        not rules.finish_on_two,
        not rules.pass_locks_out,
        bool(rules.interrupts),
        QUAD not in rules.bombs_against("twos:1"),
        PAIR_RUNS[0] not in rules.bombs_against("twos:1"),
        QUAD in rules.bombs_against("twos:2"),
    )
    plane = 0
    for size, choice in choices:
        plane = plane << size | 1 << choice
    for flag in unusual:
        plane = plane << 1 | flag
    return plane
