"""Tells: what a seat's moves reveal about its hand and its style, as inputs for the networks."""

from games.bots.model.features import Planes, kind_of, ranks_plane, runs_plane, school_plane
from games.bots.model.position import DECK, Numbers, Position
from games.bots.model.terms import Terms, width_and_length
from games.engine.cards import SPADES, TWOS, CardSet, lowest, suits_in, top_rank
from games.engine.state import Seat

TELLS = 6
"""Integers for each seat, in a list of every seat's tells."""
_PLAYED, _LED, _FOLLOWED, _SKIPPED, _PASSED, _SINGLES_PASSED = range(TELLS)
TELL_PLANES = TELLS + 4


def note_denials(
    terms: Terms, position: Position, seat: Seat, table: CardSet, cards: CardSet
) -> None:
    """As `note_move`, for the tells that the policy reads, which playouts must keep up to date."""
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


def note_move(tells: Numbers, seat: Seat, table: CardSet, cards: CardSet) -> None:
    """The seat answered `table`, which is empty for a lead, with these cards or with a pass."""
    at = TELLS * seat
    tells[at + _PLAYED] |= cards
    if not table:
        tells[at + _LED] |= _kind_and_rank(cards)
    elif cards:
        beaten, play = _kind_and_rank(table), _kind_and_rank(cards)
        tells[at + _FOLLOWED] |= play
        if table.bit_count() == cards.bit_count():
            same_kind = SPADES << (play.bit_length() - 1) % 4
            tells[at + _SKIPPED] |= (play - 1) & ~(2 * beaten - 1) & same_kind
    elif table.bit_count() == 1:
        tells[at + _SINGLES_PASSED] |= table
    else:
        tells[at + _PASSED] |= _kind_and_rank(table)


def tell_planes(terms: Terms, position: Position, tells: Numbers, seat: Seat) -> Planes:
    at = TELLS * seat
    played = tells[at + _PLAYED]
    counts = 1 << 32 + position.cards_left[seat] | 1 << 51 + position.in_play.bit_count()
    return (
        terms.plane | counts | 1 << 56 + min(position.surprises[seat], 5),
        ranks_plane(position.unplayed),
        played if terms.follow_suit else ranks_plane(played),
        tells[at + _LED],
        tells[at + _FOLLOWED],
        tells[at + _SKIPPED],
        tells[at + _PASSED],
        tells[at + _SINGLES_PASSED],
        ranks_plane(position.denied[seat] & position.unplayed),
        school_plane(position, seat),
    )


def traits(terms: Terms, hand: CardSet) -> tuple[int, int]:
    """Two planes that describe a hand. The reader says how likely each of their bits makes it."""
    return ranks_plane(hand), hand if terms.follow_suit else runs_plane(hand & terms.run_cards)


def _kind_and_rank(play: CardSet) -> int:
    width, length = width_and_length(play)
    return 1 << 4 * top_rank(play) + kind_of(width, length)
