"""Who pays whom, in stakes."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from games.engine.cards import BLACK, THREE_OF_SPADES, TWO, TWOS, CardSet, cards_in, rank_counts
from games.engine.rules import LARGEST_HAND, InstantWin, Penalties, Rules
from games.engine.shapes import QUAD, SHAPES, SINGLE, Combination, Shape
from games.engine.state import NOBODY, Chop, Payment, Seat, SeatState

Relief = Literal["cap", "went_out", "cut_short"]
"""Why less is paid than was owed."""


class Held(NamedTuple):
    """A hand at the end. A score sheet may know only its size, and what in it has a price."""

    size: int
    cards: CardSet = 0
    bombs: tuple[Shape, ...] = ()
    """Besides any among `cards`."""


class Ending(NamedTuple):
    """All that decides the payments, whether the cards were the engine's or real ones."""

    rules: Rules
    places: tuple[int, ...]
    seat_states: tuple[SeatState, ...]
    hands: tuple[Held, ...]
    chops: tuple[Chop, ...] = ()
    instant_win: InstantWin | None = None
    won_with_three: bool = False
    coverer: Seat | None = None
    resigned: frozenset[Seat] = NOBODY
    """Also those that were frozen afterwards."""
    conceded: bool = False
    """Whether the last move was a resignation."""

    def seat_in(self, place: int) -> Seat:
        return self.places.index(place)

    def is_spared(self, seat: Seat) -> bool:
        """Whether it was left alone in play, with no chance to get rid of its cards."""
        states = self.seat_states
        if not self.rules.plays_on or states[seat] != "playing":
            return False
        frozen = {other for other, state in enumerate(states) if state == "frozen"}
        return self.conceded or (states.count("out") == 1 and bool(frozen - self.resigned))


class Debt(NamedTuple):
    """A payment as it is made, which may be of 0, beside what the rules priced it at."""

    payment: Payment
    owed: int
    relief: Relief | None = None
    times: int = 1
    """What a finish on the three of spades multiplied the price by."""
    chop: Chop | None = None


class Priced(NamedTuple):
    play: Combination
    stakes: int


def most_at_risk(rules: Rules, seats: int) -> int:
    """The most stakes that one seat can pay in a game. Its hold is this times the stake."""
    if rules.loss_cap is not None:
        return rules.loss_cap
    most = {
        "loser_pays": seats - 1,
        "ranked": max(rules.place_prices),
        "per_card": LARGEST_HAND if rules.cards_each(seats) == 17 else 13,
        "winner_takes_all": 1,
    }[rules.scoring]
    return max(most, rules.instant_win_price) if rules.instant_wins else most


def payments_for(ending: Ending) -> tuple[Payment, ...]:
    return tuple(debt.payment for debt in debts(ending) if debt.payment.stakes)


def debts(ending: Ending) -> Iterator[Debt]:
    """In order, as they are paid: by the covering seat if there is one, and within the cap."""
    paid: Counter[Seat] = Counter()
    cap = ending.rules.loss_cap
    for debt in _owed(ending):
        if not debt.owed:
            continue
        debtor, payee, stakes, reason, _ = debt.payment
        # A game with a cover ends as the winner goes out, so all but chops is owed to the winner.
        pays_itself = reason == "chop" or debtor in ending.resigned
        payer = debtor if pays_itself or ending.coverer is None else ending.coverer
        relief = debt.relief
        if relief:
            stakes = 0
        elif cap is not None and stakes > cap - paid[payer]:
            stakes, relief = cap - paid[payer], "cap"
        paid[payer] += stakes
        payment = Payment(payer, payee, stakes, reason, None if payer == debtor else debtor)
        yield debt._replace(payment=payment, relief=relief)


def price_of(play: Combination, prices: Penalties) -> int:
    """What twos or a bomb cost, when they are chopped or left over."""
    if play.is_twos:
        return _twos_price(play.cards, prices)
    if play.shape.width == 4:
        return prices.quad * play.shape.length
    return prices.three_pairs if play.shape.length == 3 else prices.four_pairs


def leftovers(held: Held, rules: Rules) -> list[Priced]:
    """Thối: the twos, quads and runs of pairs still in a hand that have a price."""
    prices, hand = rules.penalties, held.cards
    if prices is None:
        return []
    counts = rank_counts(hand)[:TWO]
    found = [Combination(SINGLE, 1 << two) for two in cards_in(hand & TWOS)]
    found += (Combination(QUAD, 0b1111 << 4 * rank) for rank in range(TWO) if counts[rank] == 4)
    for paired, stretch in groupby(range(TWO), key=lambda rank: counts[rank] in (2, 3)):
        ranks = [hand & 0b1111 << 4 * rank for rank in stretch]
        if paired and rules.pair_runs and len(ranks) >= 3:
            found.append(Combination(SHAPES[f"pair_run:{len(ranks)}"], sum(ranks)))
    found += (Combination(shape, 0) for shape in held.bombs)
    return [Priced(play, price) for play in found if (price := price_of(play, prices))]


def _owed(ending: Ending) -> Iterator[Debt]:
    for chop in ending.chops:
        payment = Payment(chop.chopped, chop.chopper, chop.pot, "chop")
        yield Debt(payment, chop.pot, "went_out" if chop.excused else None, chop=chop)
    winner, rules = ending.seat_in(1), ending.rules
    for place in range(len(ending.places), 1, -1):
        seat = ending.seat_in(place)
        if ending.instant_win:
            price = rules.instant_win_price
            yield Debt(Payment(seat, winner, price, "instant_win"), price)
            continue
        for payment in _for_result(ending, place):
            multiplied = ending.won_with_three and payment.payee == winner
            times = rules.three_of_spades_win if multiplied else 1
            stakes = payment.stakes * times
            yield Debt(payment._replace(stakes=stakes), stakes, times=times)
        for payment in _for_hand(ending, place):
            yield Debt(payment, payment.stakes, "cut_short" if ending.is_spared(seat) else None)


def _for_result(ending: Ending, place: int) -> Iterator[Payment]:
    rules, seat, winner = ending.rules, ending.seat_in(place), ending.seat_in(1)
    is_last = place == len(ending.places)
    if rules.penalties and ending.seat_states[seat] == "frozen":
        yield Payment(seat, winner, rules.penalties.frozen, "frozen")
    elif rules.scoring == "per_card":
        yield Payment(seat, winner, ending.hands[seat].size, "cards")
    elif rules.scoring == "winner_takes_all":
        yield Payment(seat, winner, 1, "place")
    elif rules.scoring == "loser_pays":
        if is_last:
            yield from (Payment(seat, ending.seat_in(p), 1, "loser") for p in range(1, place))
    elif is_last:
        yield Payment(seat, winner, rules.place_prices[0], "place")
    elif place == 3:
        yield Payment(seat, ending.seat_in(2), rules.place_prices[1], "place")


def _for_hand(ending: Ending, place: int) -> Iterator[Payment]:
    rules, seat = ending.rules, ending.seat_in(place)
    to_next = rules.plays_on and ending.seat_states[seat] == "playing"
    payee, held = ending.seat_in(place - 1 if to_next else 1), ending.hands[seat]
    yield Payment(seat, payee, sum(item.stakes for item in leftovers(held, rules)), "leftover")
    if held.cards & THREE_OF_SPADES:
        yield Payment(seat, payee, rules.three_of_spades_left, "three_of_spades")


def _twos_price(cards: CardSet, prices: Penalties) -> int:
    twos = cards & TWOS
    black = (twos & BLACK).bit_count()
    return black * prices.black_two + (twos.bit_count() - black) * prices.red_two
