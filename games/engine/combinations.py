"""Which cards form a combination, which combinations a hand holds, and what beats what."""

from games.engine.cards import (
    BLACK,
    RANKS,
    TWOS,
    CardSet,
    lowest,
    ranks_holding,
    suits_in,
    top_rank,
)
from games.engine.rules import Rules
from games.engine.shapes import PAIR, Combination, Shape

# _PICKS[width][rank][suits held]: every way to take `width` cards of that rank.
_PICKS = [
    [
        [
            [
                pick << 4 * rank
                for pick in range(16)
                if pick.bit_count() == width and not pick & ~held
            ]
            for held in range(16)
        ]
        for rank in range(len(RANKS))
    ]
    for width in range(5)
]


def combination_of(cards: CardSet, rules: Rules) -> Combination | None:
    """None if the cards, or no cards, form no shape under these rules."""
    if not cards:
        return None
    length = top_rank(cards) - top_rank(lowest(cards)) + 1
    width, odd = divmod(cards.bit_count(), length)
    shape = rules.shapes.get((width, length))
    if odd or shape is None or ranks_holding(cards, width).bit_count() != length:
        return None
    if length > 1 and cards & TWOS and not rules.twos_in_runs:
        return None
    if rules.follow_suit and not _is_suited(cards, shape):
        return None
    return Combination(shape, cards)


def beats(play: Combination, table: Combination, rules: Rules) -> bool:
    if play.shape != table.shape:
        return play.shape in rules.bombs_against(table.target)
    if play.cards.bit_length() <= table.cards.bit_length():
        return False
    return not must_follow_suit(play, rules) or suits_in(play.cards) == suits_in(table.cards)


def must_follow_suit(play: Combination, rules: Rules) -> bool:
    """Singles, pairs, triples and sequences must, in the north, unless they are twos."""
    is_plain = play.shape.width == 1 or (play.shape.length == 1 and play.shape.width < 4)
    return rules.follow_suit and is_plain and not play.is_twos


def combinations_in(hand: CardSet, rules: Rules) -> list[CardSet]:
    """Every combination in the hand, in no set order."""
    plays = []
    too_long = 0
    for shape in rules.shapes.values():
        if shape.width == too_long:
            continue
        found = combinations_of_shape(hand, shape, rules)
        plays += found
        # Each run holds a shorter one, so once a length is missing the longer ones are too.
        too_long = shape.width if shape.length > 1 and not found else 0
    return plays


def combinations_of_shape(hand: CardSet, shape: Shape, rules: Rules) -> list[CardSet]:
    _, width, length = shape
    if length > 1 and not rules.twos_in_runs:
        hand &= ~TWOS
    starts = held = ranks_holding(hand, width)
    for step in range(4, 4 * length, 4):
        starts &= held >> step
    picks = _PICKS[width]
    found: list[CardSet] = []
    while starts:
        first = (starts & -starts).bit_length() // 4
        starts &= starts - 1
        runs = picks[first][hand >> 4 * first & 15]
        for rank in range(first + 1, first + length):
            runs = [run | pick for pick in picks[rank][hand >> 4 * rank & 15] for run in runs]
        found += runs
    if rules.follow_suit:
        return [cards for cards in found if _is_suited(cards, shape)]
    return found


def combinations_beating(hand: CardSet, table: Combination, rules: Rules) -> list[CardSet]:
    """Every combination in the hand that beats the table, in no set order."""
    shape = table.shape
    above = 1 << table.cards.bit_length()
    floor = 4 * top_rank(lowest(table.cards))
    plays = [c for c in combinations_of_shape(hand >> floor << floor, shape, rules) if c >= above]
    if rules.follow_suit:
        plays = [cards for cards in plays if beats(Combination(shape, cards), table, rules)]
    for bomb in rules.bombs_against(table.target):
        plays += combinations_of_shape(hand, bomb, rules)
    return plays


def _is_suited(cards: CardSet, shape: Shape) -> bool:
    """The northern rule: a pair is of one colour (or twos), and a sequence of one suit."""
    if shape == PAIR:
        return bool(cards & TWOS) or (cards & BLACK) in (0, cards)
    return shape.width > 1 or suits_in(cards).bit_count() == 1
