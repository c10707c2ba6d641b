"""A model of opponents' styles, as sets of habits, and what their moves imply.

A "plain" player follows rules of thumb: it sheds its lowest cards first, except as its habits say,
and has at least one of them. Any other player judges as the policy does, but for its leanings.
"""

from games.bots.model.position import DECK, PASS, Numbers, Position
from games.bots.model.split import burden
from games.bots.model.terms import Terms
from games.engine.cards import SPADES, TWOS, CardSet, lowest, suits_in, top_rank
from games.engine.state import Seat

RULES_OF_THUMB, HABITS = 5, 11
KEEPS_SETS, SAVES_TWOS, LEADS_LONG, BLOCKS, SLIPS = (1 << bit for bit in range(RULES_OF_THUMB))
PATIENT, EAGER, THRIFTY, LAVISH, HASTY, LOOSE = (1 << bit for bit in range(RULES_OF_THUMB, HABITS))
PLAIN = (1 << RULES_OF_THUMB) - 1
UNKNOWN = 1 << HABITS
"""In place of habits that have yet to be guessed."""
_SHARE_OF_SLIPS = 0.15


def plain_choice(terms: Terms, position: Position, moves: Numbers, count: int, luck: float) -> int:
    """The index of the move that the seat on turn makes, for `luck` between 0 and 1."""
    if position.habits[position.turn] & SLIPS and luck < _SHARE_OF_SLIPS:
        return int(luck / _SHARE_OF_SLIPS * count)
    chosen, least = 0, 1 << 30
    for index in range(count):
        reluctance = _reluctance(terms, position, moves[index])
        if reluctance < least:
            chosen, least = index, reluctance
    return chosen


def leaning(habits: int, move: CardSet) -> float:
    """What these habits add to the policy's score of a move."""
    if move == PASS:
        return 5.0 * ((habits & PATIENT != 0) - (habits & EAGER != 0))
    height = 0.6 * (top_rank(move) - 6) * ((habits & LAVISH != 0) - (habits & THRIFTY != 0))
    return height + 2.0 * (move.bit_count() - 1) * (habits & HASTY != 0)


def note_denials(
    terms: Terms, position: Position, seat: Seat, table: CardSet, cards: CardSet
) -> None:
    """The seat answered `table`, which is empty for a lead, with these cards or with a pass."""
    position.surprises[seat] += int(cards & position.denied[seat] != 0)
    if not table:
        position.denied[seat] |= (1 << 4 * top_rank(lowest(cards))) - 1
    elif table.bit_count() == 1:
        higher = DECK & -2 * table
        if terms.follow_suit:
            higher &= SPADES * suits_in(table) | TWOS
        position.denied[seat] |= higher & cards - 1 if cards.bit_count() == 1 else higher
    if not cards and top_rank(table) == top_rank(lowest(table)):
        position.passed[seat] |= 1 << 4 * top_rank(table) + table.bit_count() - 1


def _reluctance(terms: Terms, position: Position, move: CardSet) -> int:
    habits, hand = position.habits[position.turn], position.hands[position.turn]
    if move == PASS:
        return 500
    size, reluctance = move.bit_count(), move.bit_length()
    if move == hand:
        return -1000
    fewest = hand.bit_count() + 52
    for seat in range(terms.seats):
        if seat != position.turn and position.in_play >> seat & 1:
            fewest = min(fewest, position.cards_left[seat])
    if habits & BLOCKS and fewest == size == 1:
        return 400 - reluctance
    if habits & KEEPS_SETS:
        reluctance += 12 * (burden(terms, hand ^ move) - burden(terms, hand))
    if habits & SAVES_TWOS and move & TWOS and min(fewest, hand.bit_count()) > 4:
        reluctance += 600
    if position.table:
        return reluctance + 60 * (size != position.table.bit_count())
    if habits & LEADS_LONG or move & lowest(hand):
        return reluctance - 20 * size
    return reluctance + 200
