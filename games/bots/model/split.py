"""A quick guess at how a hand splits into plays, and at how easily each can be beaten."""

from games.bots.model.plays import lowest_cards, run_tops
from games.bots.model.terms import Terms
from games.engine.cards import BLACK, SPADES, TWOS, CardSet, lowest, ranks_holding, suits_in

SAFE, WEAKEST = 0, 7
# Indexed by how many higher plays may be out; a few more matter less the more there are.
_RISKS = (0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 6, 7)


def first_play(terms: Terms, hand: CardSet) -> CardSet:
    """The play that the hand's lowest card best belongs to."""
    card = lowest(hand)
    shift = card.bit_length() - 1 & ~3
    best = hand & 15 << shift
    if terms.follow_suit:
        return _first_suited_play(terms, hand, card, best)
    cards = hand & terms.run_cards
    if not (cards >> shift + 4 & 15 and cards >> shift + 8 & 15) or best.bit_count() == 4:
        return best
    if terms.pair_runs and ranks_holding(cards, 2) >> shift & 0x111 == 0x111:
        best = 0
        while (cards & 15 << shift).bit_count() >= 2:
            best |= lowest_cards(cards & 15 << shift, 2)
            shift += 4
        return best
    least = burden(terms, hand ^ best) + int(best == card)
    run = card | lowest(cards & 15 << shift + 4)
    shift += 8
    while cards >> shift & 15:
        run |= lowest(cards & 15 << shift)
        left = burden(terms, hand ^ run)
        if left <= least:
            best, least = run, left
        shift += 4
    return best


def risk(terms: Terms, play: CardSet, width: int, length: int, rivals: CardSet) -> int:
    """From `SAFE` to `WEAKEST`, by how many higher plays of its shape `rivals` could form."""
    if length > 1:
        rivals &= terms.run_cards
    if terms.follow_suit and width < 4 and (width == 1 or length == 1):
        rivals &= SPADES * suits_in(play) | (TWOS if length == 1 else 0)
    floor = play.bit_length()
    if width * length == 1:
        higher = (rivals >> floor).bit_count()
    else:
        higher = (
            run_tops(rivals, width, length) & ranks_holding(rivals >> floor << floor, 1)
        ).bit_count()
    return _RISKS[min(higher, len(_RISKS) - 1)]


def _first_suited_play(terms: Terms, hand: CardSet, card: CardSet, same_rank: CardSet) -> CardSet:
    run, step = card, card << 4
    while hand & terms.run_cards & step:
        run |= step
        step <<= 4
    if run.bit_count() >= 3 and same_rank.bit_count() < 4:
        return run
    if same_rank.bit_count() != 2 or same_rank & TWOS:
        return same_rank
    return same_rank & BLACK if card & BLACK else same_rank


def burden(terms: Terms, hand: CardSet) -> int:
    """3 for each single and 2 for each other play, with every sequence taken or with none."""
    held, paired = ranks_holding(hand, 1), ranks_holding(hand, 2)
    without_runs = 3 * held.bit_count() - paired.bit_count()
    starts = held & held >> 4 & (held & terms.run_cards) >> 8
    in_runs = starts | starts << 4 | starts << 8
    rest_held = held & ~in_runs | paired
    rest_paired = paired & ~in_runs | ranks_holding(hand, 3)
    runs = (starts & ~(starts << 4)).bit_count()
    return min(without_runs, 2 * runs + 3 * rest_held.bit_count() - rest_paired.bit_count())
