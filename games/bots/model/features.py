"""The networks' inputs. A plane is an integer, each of whose 64 bits is one input.

Most planes give four bits to each rank, as a set of cards does, and keep counts in the bits from
52 up. The weights depend on every bit's meaning: retrain after any change here or in `split`.
"""

from typing import TypeAlias

from games.bots.model.customs import feeds, passing_risks_cover
from games.bots.model.position import STYLES_A_SCHOOL, Position
from games.bots.model.split import SAFE, WEAKEST, first_play, risk
from games.bots.model.terms import Terms, shape_of, width_and_length
from games.engine.cards import SPADES, THREE_OF_SPADES, CardSet, lowest, ranks_holding, top_rank
from games.engine.state import Seat

Planes: TypeAlias = tuple[int, ...]

TABLE_PLANES = 2
HAND_PLANES = 6
PAST_PLANES = 4
SITUATION_PLANES = TABLE_PLANES + 3 + PAST_PLANES
MOVE_PLANES = HAND_PLANES + 2
SEAT_PLANES = HAND_PLANES + 2

_ACES = 44


def situation_planes(terms: Terms, position: Position) -> Planes:
    """What the seat on turn knows, apart from its own cards."""
    me = position.turn
    counts = standing = opponents = 0
    fewest = 18
    for step in range(1, terms.seats):
        seat = (me + step) % terms.seats
        if position.in_play >> seat & 1:
            counts |= 1 << 19 * opponents + position.cards_left[seat]
            standing |= _standing(position, seat) << 4 * opponents
            fewest = min(fewest, position.cards_left[seat])
            opponents += 1
    standing |= _standing(position, me) << 12 | 1 << 16 + fewest
    standing |= 1 << 35 + _answerers(position).bit_count() | 1 << 40 + position.cards_left[me]
    unseen = position.unplayed ^ position.hands[me]
    present = (*table_planes(terms, position), counts, standing, ranks_plane(unseen))
    return (*present, *_past_planes(terms, position, unseen))


def _surprise_plane(terms: Terms, position: Position) -> int:
    """How plain the other seats have looked, and over how many cards."""
    surprises = played = 0
    for seat in range(terms.seats):
        if seat != position.turn:
            surprises += position.surprises[seat]
            played += max(0, terms.cards_each - position.cards_left[seat])
    return 1 << 8 * min(surprises, 3) + min(played // 4, 7) | 1 << 32 + min(surprises, 7)


def move_planes(terms: Terms, position: Position, move: CardSet) -> Planes:
    """A move of the seat on turn, and the hand that it leaves."""
    hand = position.hands[position.turn]
    unseen = position.unplayed ^ hand
    play, effect = 0, 1
    if move:
        width, length = width_and_length(move)
        play = _play_plane(move, width, length)
        danger = risk(terms, move, width, length, unseen)
        effect = 2 << 8 * kind_of(width, length) + danger | 1 << 33 + danger
        effect |= (terms.bomb_shapes >> shape_of(move) & 1) << 41
        effect |= 1 << 42 + (move.bit_length() - 1) % 4
        effect |= _reach(terms, position, move.bit_count()) << 46
    customs = _customs(terms, hand ^ move)
    if feeds(terms, position, move):
        customs |= 16 << int(terms.covers_last_card and position.in_play.bit_count() > 2)
    elif not move and passing_risks_cover(terms, position):
        customs |= 64
    return (*hand_planes(terms, hand ^ move, unseen), play, effect | customs << 53)


def seat_planes(terms: Terms, position: Position, seat: Seat) -> Planes:
    """One seat as the critic sees it, with every hand face up."""
    hand, rivals = 0, 0
    for other in range(terms.seats):
        if position.in_play >> other & 1:
            if other == seat:
                hand = position.hands[other]
            else:
                rivals |= position.hands[other]
    standing = _standing(position, seat) | 16 << position.places[seat]
    standing |= (position.frozen >> seat & 1) << 9 | 1 << 10 + (seat - position.turn) % terms.seats
    standing |= _customs(terms, hand) << 24 | int(seat == position.feeder) << 28
    standing |= int(seat == position.passer and passing_risks_cover(terms, position)) << 29
    if position.pot:
        standing |= int(seat == position.chopped) << 14 | int(seat == position.chopper) << 15
    return (*hand_planes(terms, hand, rivals), standing, school_plane(position, seat))


def school_plane(position: Position, seat: Seat) -> int:
    return 1 << position.styles[seat] // STYLES_A_SCHOOL


def table_planes(terms: Terms, position: Position) -> Planes:
    table = position.table
    setting = terms.plane | 1 << 32 + 3 * terms.scoring + position.in_play.bit_count() - 2
    setting |= 1 << 44 + min(3, int(position.pot / terms.spread + 0.99))
    if not table:
        return setting | 1 << 48, 0
    width, length = width_and_length(table)
    return setting | 1 << 49 + kind_of(width, length), _play_plane(table, width, length)


def hand_planes(terms: Terms, hand: CardSet, rivals: CardSet) -> Planes:
    """A hand's ranks, its likely plays, and how they stand against the cards that are out."""
    split = risks = plays = safe = singles = bombs = 0
    worst = second_worst = SAFE
    rest = hand
    while rest:
        play = first_play(terms, rest)
        rest ^= play
        width, length = width_and_length(play)
        kind, danger = kind_of(width, length), risk(terms, play, width, length, rivals)
        split |= 1 << 4 * top_rank(play) + kind
        risks |= 1 << 8 * kind + danger
        plays += 1
        safe += int(danger == SAFE)
        singles += int(kind == 0)
        bombs += terms.bomb_shapes >> 16 * (width - 1) + length - 1 & 1
        second_worst = max(second_worst, min(worst, danger))
        worst = max(worst, danger)
    best = risk(terms, 1 << hand.bit_length() - 1, 1, 1, rivals) if hand else WEAKEST
    counts = 1 << hand.bit_count() | 1 << 19 + min(singles, 9) | 1 << 29 + min(safe, 4)
    counts |= 1 << 34 + min(bombs, 2) | 1 << 37 + second_worst | 1 << 45 + best
    return (
        ranks_plane(hand),
        split | 1 << 52 + min(plays, 10),
        runs_plane(hand & terms.run_cards) | 1 << 52 + min(plays - safe, 10),
        risks,
        counts,
        hand if terms.follow_suit else 0,
    )


def ranks_plane(cards: CardSet) -> int:
    """How many there are of each rank, and exactly which aces and twos."""
    one, two = ranks_holding(cards, 1), ranks_holding(cards, 2)
    three, four = ranks_holding(cards, 3), ranks_holding(cards, 4)
    return one ^ two | (two ^ three) << 1 | (three ^ four) << 2 | four << 3 | cards >> _ACES << 52


def runs_plane(cards: CardSet) -> int:
    """Where sequences of three, four and five, and runs of three pairs, start."""
    held, paired = ranks_holding(cards, 1), ranks_holding(cards, 2)
    three = held & held >> 4 & held >> 8
    four = three & three >> 4
    return three | four << 1 | (four & four >> 4) << 2 | (paired & paired >> 4 & paired >> 8) << 3


def _past_planes(terms: Terms, position: Position, unseen: CardSet) -> tuple[int, int, int, int]:
    """What the moves of each opponent in play have given away, in turn order."""
    first = second = third = 0
    for step in range(terms.seats - 1, 0, -1):
        seat = (position.turn + step) % terms.seats
        if position.in_play >> seat & 1:
            passed = position.passed[seat]
            plane = lowest(passed & SPADES) | lowest(passed & SPADES << 1)
            plane |= ranks_holding(position.denied[seat] & unseen, 1) << 3
            first, second, third = plane | 1 << 52 + min(position.surprises[seat], 3), first, second
    return first, second, third, _surprise_plane(terms, position)


def _customs(terms: Terms, hand: CardSet) -> int:
    """Four bits: the covers, and what a three of spades in this hand may win and cost."""
    customs = terms.covers_frozen | terms.covers_last_card << 1
    if hand & THREE_OF_SPADES:
        customs |= int(terms.three_of_spades_win > 1) << 2
        customs |= int(terms.three_of_spades_left > 0) << 3
    return customs


def _play_plane(play: CardSet, width: int, length: int) -> int:
    return 1 << 4 * top_rank(play) + kind_of(width, length) | 1 << 51 + min(width * length, 10)


def kind_of(width: int, length: int) -> int:
    """0 for a single, 1 for a pair, 2 for a triple or quad, 3 for any run."""
    return 3 if length > 1 else min(width, 3) - 1


def _standing(position: Position, seat: Seat) -> int:
    return (
        position.declined >> seat & 1
        | (position.locked_out >> seat & 1) << 1
        | (~position.has_played >> seat & 1) << 2
        | int(position.table != 0 and position.owner == seat) << 3
    )


def _answerers(position: Position) -> int:
    """The seats that could answer a play made now."""
    return position.in_play & ~position.locked_out & ~(1 << position.turn)


def _reach(terms: Terms, position: Position, size: int) -> int:
    """How many answerers hold enough cards for a play of this size, and who could go out on it."""
    able = finishing = order = 0
    answerers = _answerers(position)
    for step in range(1, terms.seats):
        seat = (position.turn + step) % terms.seats
        if answerers >> seat & 1:
            able += int(position.cards_left[seat] >= size)
            finishing |= int(position.cards_left[seat] == size) << order
            order += 1
    return 1 << able | finishing << 4
