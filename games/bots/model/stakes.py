"""Who pays whom in a playout: the engine's `payments`, kept as running totals."""

from games.bots.model.customs import covering_seat
from games.bots.model.position import NO_SEAT, Position, SeatSet
from games.bots.model.terms import (
    LOSER_PAYS,
    PER_CARD,
    RANKED,
    WINNER_TAKES_ALL,
    Terms,
    is_twos,
    width_and_length,
)
from games.engine.cards import BLACK, THREE_OF_SPADES, TWOS, CardSet, ranks_holding
from games.engine.state import Seat


def pay(terms: Terms, position: Position, payer: Seat, payee: Seat, price: int) -> None:
    stakes = min(price, terms.loss_cap - position.paid[payer])
    position.paid[payer] += stakes
    position.stakes[payer] -= stakes
    position.stakes[payee] += stakes


def pay_chop(terms: Terms, position: Position) -> None:
    """Empty the trick's pot. A seat that went out with the chopped play is excused."""
    if position.pot and position.cards_left[position.chopped]:
        pay(terms, position, position.chopped, position.chopper, position.pot)
    position.pot = 0


def pay_result(terms: Terms, position: Position, spared: SeatSet, covered: SeatSet = 0) -> None:
    """If a seat covers, it does so for those in `covered`."""
    winner, coverer = _seat_placed(position, 1), covering_seat(terms, position)
    times = terms.three_of_spades_win if position.won_with_three else 1
    for place in range(terms.seats, 1, -1):
        seat, above = _seat_placed(position, place), _seat_placed(position, place - 1)
        payer = coverer if coverer != NO_SEAT and covered >> seat & 1 else seat
        if position.frozen >> seat & 1:
            pay(terms, position, payer, winner, terms.frozen * times)
        elif terms.scoring == PER_CARD:
            pay(terms, position, payer, winner, position.cards_left[seat] * times)
        elif terms.scoring == WINNER_TAKES_ALL:
            pay(terms, position, payer, winner, times)
        elif terms.scoring == LOSER_PAYS:
            for better in range(1, place if place == terms.seats else 1):
                price = times if better == 1 else 1
                pay(terms, position, payer, _seat_placed(position, better), price)
        elif place == terms.seats:
            pay(terms, position, payer, winner, terms.last_place * times)
        elif place == 3:
            pay(terms, position, payer, above, terms.third_place)
        if not spared >> seat & 1:
            payee = above if terms.scoring <= RANKED and position.in_play >> seat & 1 else winner
            pay(terms, position, payer, payee, _leftover_price(terms, position.hands[seat]))


def chop_price(terms: Terms, chopped: CardSet) -> int:
    if is_twos(chopped):
        return _twos_price(terms, chopped)
    width, length = width_and_length(chopped)
    return terms.quad * length if width == 4 else _pair_run_price(terms, length)


def _leftover_price(terms: Terms, hand: CardSet) -> int:
    quads = ranks_holding(hand & ~TWOS, 4)
    price = _twos_price(terms, hand) + terms.quad * quads.bit_count()
    price += terms.three_of_spades_left if hand & THREE_OF_SPADES else 0
    paired = ranks_holding(hand & ~TWOS, 2) ^ quads if terms.pair_runs else 0
    stretch = 0
    while paired:
        stretch = stretch + 1 if paired & 1 else 0
        paired >>= 4
        if not paired & 1:
            price += _pair_run_price(terms, stretch)
    return price


def _twos_price(terms: Terms, cards: CardSet) -> int:
    black = (cards & TWOS & BLACK).bit_count()
    return black * terms.black_two + ((cards & TWOS).bit_count() - black) * terms.red_two


def _pair_run_price(terms: Terms, pairs: int) -> int:
    if pairs < 3:
        return 0
    return terms.three_pairs if pairs == 3 else terms.four_pairs


def _seat_placed(position: Position, place: int) -> Seat:
    seat = 0
    while position.places[seat] != place:
        seat += 1
    return seat
