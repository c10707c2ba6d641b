"""Tells: what a seat's moves reveal about its hand, as inputs for the reader network."""

from games.bots.model.features import Planes, kind_of, ranks_plane, runs_plane
from games.bots.model.habits import PLAIN
from games.bots.model.position import Numbers, Position
from games.bots.model.terms import Terms, width_and_length
from games.engine.cards import SPADES, CardSet, top_rank
from games.engine.state import Seat

TELLS = 6
"""Integers for each seat, in a list of every seat's tells."""
_PLAYED, _LED, _FOLLOWED, _SKIPPED, _PASSED, _SINGLES_PASSED = range(TELLS)
MANNER_PLANES = 2
TELL_PLANES = TELLS + 2 + MANNER_PLANES
PLAIN_TRAIT = 116
"""No hand has this trait or a later one. They stand for being plain, and for each habit."""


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
    return (
        terms.plane | 1 << 32 + position.cards_left[seat] | 1 << 51 + position.in_play.bit_count(),
        ranks_plane(position.unplayed),
        played if terms.follow_suit else ranks_plane(played),
        tells[at + _LED],
        tells[at + _FOLLOWED],
        tells[at + _SKIPPED],
        tells[at + _PASSED],
        tells[at + _SINGLES_PASSED],
        ranks_plane(position.denied[seat] & position.unplayed),
        _manner_plane(terms, position, seat),
    )


def traits(terms: Terms, hand: CardSet) -> tuple[int, int]:
    """Two planes that describe a hand. The reader says how likely each of their bits makes it."""
    return ranks_plane(hand), hand if terms.follow_suit else runs_plane(hand & terms.run_cards)


def _manner_plane(terms: Terms, position: Position, seat: Seat) -> int:
    """How plain the seat has looked, and so have the others but the one that is guessing."""
    surprises = played = 0
    for other in range(terms.seats):
        if other != seat and other != position.turn:
            surprises += position.surprises[other]
            played += max(0, terms.cards_each - position.cards_left[other])
    habits = position.habits[seat]
    plane = 1 << 8 * min(surprises, 3) + min(played // 3, 7)
    plane |= 1 << 32 + min(position.surprises[seat], 4)
    return plane | habits << 40 | (habits == 0) << 38 | (habits & PLAIN != 0) << 39


def _kind_and_rank(play: CardSet) -> int:
    width, length = width_and_length(play)
    return 1 << 4 * top_rank(play) + kind_of(width, length)
