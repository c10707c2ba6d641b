"""Who pays whom, in stakes. A `ranking` lists the seats from first place to last."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

from games.engine.cards import BLACK, THREE_OF_SPADES, TWO, TWOS, CardSet, cards_in, rank_counts
from games.engine.rules import LARGEST_HAND, Penalties, Rules
from games.engine.shapes import Combination
from games.engine.state import Payment, Seat, State

Covers: TypeAlias = Mapping[Seat, Seat]
"""For each seat that is covered, the seat that pays what it owes the winner."""


class Priced(NamedTuple):
    cards: CardSet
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


def for_instant_win(rules: Rules, ranking: Sequence[Seat]) -> tuple[Payment, ...]:
    winner, *others = ranking
    owed = (Payment(seat, winner, rules.instant_win_price, "instant_win") for seat in others[::-1])
    return _paid(owed, rules, {})


def for_game(
    state: State, ranking: Sequence[Seat], spared: Sequence[Seat], covers: Covers | None = None
) -> tuple[Payment, ...]:
    owed = [Payment(c.chopped, c.chopper, c.pot, "chop") for c in state.chops if not c.excused]
    for place in range(len(ranking), 1, -1):
        owed += _for_result(state, ranking, place)
        if ranking[place - 1] not in spared:
            owed += _for_hand(state, ranking, place)
    return _paid(owed, state.rules, covers or {})


def chop_price(chopped: Combination, prices: Penalties) -> int:
    """What chopping these twos, or this bomb, adds to the trick's pot."""
    if chopped.is_twos:
        return _twos_price(chopped.cards, prices)
    if chopped.shape.width == 4:
        return prices.quad * chopped.shape.length
    return _pair_run_price(chopped.shape.length, prices)


def leftover_price(hand: CardSet, rules: Rules) -> int:
    return sum(stakes for _, stakes in leftovers(hand, rules))


def leftovers(hand: CardSet, rules: Rules) -> list[Priced]:
    """Thối: the twos, quads and runs of pairs still in a hand that have a price."""
    prices = rules.penalties
    if prices is None:
        return []
    counts = rank_counts(hand)[:TWO]
    found = [Priced(1 << two, _twos_price(1 << two, prices)) for two in cards_in(hand & TWOS)]
    found += (Priced(0b1111 << 4 * rank, prices.quad) for rank in range(TWO) if counts[rank] == 4)
    for paired, stretch in groupby(range(TWO), key=lambda rank: counts[rank] in (2, 3)):
        if paired and rules.pair_runs:
            ranks = [hand & 0b1111 << 4 * rank for rank in stretch]
            found.append(Priced(sum(ranks), _pair_run_price(len(ranks), prices)))
    return [item for item in found if item.stakes]


def _for_result(state: State, ranking: Sequence[Seat], place: int) -> Iterator[Payment]:
    rules, seat, winner = state.rules, ranking[place - 1], ranking[0]
    is_last = place == len(ranking)
    times = rules.three_of_spades_win if state.marks.won_with_three else 1
    if rules.penalties and state.seat_states[seat] == "frozen":
        yield Payment(seat, winner, rules.penalties.frozen * times, "frozen")
    elif rules.scoring == "per_card":
        yield Payment(seat, winner, state.hands[seat].bit_count() * times, "cards")
    elif rules.scoring == "winner_takes_all":
        yield Payment(seat, winner, times, "place")
    elif rules.scoring == "loser_pays":
        if is_last:
            yield Payment(seat, winner, times, "loser")
            yield from (Payment(seat, other, 1, "loser") for other in ranking[1:-1])
    elif is_last:
        yield Payment(seat, winner, rules.place_prices[0] * times, "place")
    elif place == 3:
        yield Payment(seat, ranking[1], rules.place_prices[1], "place")


def _for_hand(state: State, ranking: Sequence[Seat], place: int) -> Iterator[Payment]:
    rules, seat = state.rules, ranking[place - 1]
    payee = ranking[place - 2] if rules.plays_on and state.in_play(seat) else ranking[0]
    yield Payment(seat, payee, leftover_price(state.hands[seat], rules), "leftover")
    if state.hands[seat] & THREE_OF_SPADES:
        yield Payment(seat, payee, rules.three_of_spades_left, "three_of_spades")


def _paid(owed: Iterable[Payment], rules: Rules, covers: Covers) -> tuple[Payment, ...]:
    """The debts as they are paid: by the covering seat if there is one, and within the cap."""
    paid: Counter[Seat] = Counter()
    payments = []
    for debtor, payee, stakes, reason, _ in owed:
        # A game with a cover ends as the winner goes out, so all but chops is owed to the winner.
        payer = debtor if reason == "chop" else covers.get(debtor, debtor)
        if rules.loss_cap is not None:
            stakes = min(stakes, rules.loss_cap - paid[payer])
        if stakes:
            paid[payer] += stakes
            covered = None if payer == debtor else debtor
            payments.append(Payment(payer, payee, stakes, reason, covered))
    return tuple(payments)


def _twos_price(cards: CardSet, prices: Penalties) -> int:
    twos = cards & TWOS
    black = (twos & BLACK).bit_count()
    return black * prices.black_two + (twos.bit_count() - black) * prices.red_two


def _pair_run_price(pairs: int, prices: Penalties) -> int:
    if pairs < 3:
        return 0
    return prices.three_pairs if pairs == 3 else prices.four_pairs
