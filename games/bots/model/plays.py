"""The moves worth weighing: every legal shape and rank, but few of the ways to pick its suits."""

from games.bots.model.position import PASS, Numbers, Position
from games.bots.model.terms import Terms, shape_of, shapes_beating
from games.engine.cards import (
    BLACK,
    SPADES,
    TWOS,
    CardSet,
    lowest,
    ranks_holding,
    suits_in,
)

MOST_MOVES = 192
"""More than the shortlist of any hand of 18 cards."""

_KINGS = 40


def shortlist(terms: Terms, position: Position, moves: Numbers) -> int:
    """Write the moves of the seat on turn into `moves`, and return how many there are."""
    hand, table = position.hands[position.turn], position.table
    shapes = shapes_beating(terms, table) if table else terms.shapes
    if position.locked_out >> position.turn & 1:
        shapes &= terms.interrupts
    found = 0
    while shapes:
        shape = shapes.bit_length() - 1
        shapes ^= 1 << shape
        width, length = shape // 16 + 1, shape % 16 + 1
        cards = hand & terms.run_cards if length > 1 else hand
        if not run_tops(cards, width, length):
            continue
        rival = table if table and shape == shape_of(table) else 0
        if terms.follow_suit and (width == 1 or (length == 1 and width < 4)):
            found = _add_suited(cards, width, length, rival, moves, found)
        else:
            found = _add_plays(cards, width, length, rival, moves, found)
    kept = 0
    for index in range(found):
        if _is_allowed(terms, position, hand, moves[index]):
            moves[kept] = moves[index]
            kept += 1
    moves[kept] = PASS
    return kept + 1 if table else kept


def run_tops(cards: CardSet, width: int, length: int) -> CardSet:
    """The spade of each rank that tops `length` consecutive ranks of `width` cards."""
    tops = ranks_holding(cards, width)
    while length > 1 and tops:
        tops &= tops << 4
        length -= 1
    return tops


def lowest_cards(cards: CardSet, count: int) -> CardSet:
    rest = cards
    for _ in range(count):
        rest &= rest - 1
    return cards ^ rest


def _add_suited(
    cards: CardSet,
    width: int,
    length: int,
    rival: CardSet,
    moves: Numbers,
    found: int,
) -> int:
    """The northern rules: one suit or colour at a time, and twos as they come."""
    if length == 1:
        found = _add_plays(cards & TWOS, width, length, rival, moves, found)
        cards &= ~TWOS
    if rival:
        return _add_plays(cards & SPADES * suits_in(rival), width, length, rival, moves, found)
    if width == 3:
        return _add_plays(cards, width, length, rival, moves, found)
    suits = SPADES if width == 1 else BLACK
    for shift in range(0, 4, width):
        found = _add_plays(cards & suits << shift, width, length, rival, moves, found)
    return found


def _add_plays(
    cards: CardSet,
    width: int,
    length: int,
    rival: CardSet,
    moves: Numbers,
    found: int,
) -> int:
    """For each top rank, the lowest play above `rival`; from kings up, the highest as well."""
    floor = rival.bit_length()
    tops = run_tops(cards, width, length) >> (floor & ~3) << (floor & ~3)
    while tops:
        top = lowest(tops).bit_length() - 1
        tops &= tops - 1
        held = cards & 15 << top
        high_enough = held >> floor << floor
        if not high_enough:
            continue
        body = 0
        for step in range(1, length):
            body |= lowest_cards(cards & 15 << top - 4 * step, width)
        body |= lowest_cards(held, width - 1)
        moves[found] = body | lowest(high_enough & ~body)
        highest = body | 1 << held.bit_length() - 1
        found += 1
        if top >= _KINGS and highest != moves[found - 1]:
            moves[found] = highest
            found += 1
    return found


def _is_allowed(terms: Terms, position: Position, hand: CardSet, play: CardSet) -> bool:
    if position.must_open_with_lowest and not play & lowest(hand):
        return False
    if terms.finish_on_two:
        return True
    return (hand ^ play) & ~TWOS != 0 if hand != play else play & TWOS == 0
