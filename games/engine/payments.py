"""Who pays whom, in stakes. A `ranking` lists the seats from first place to last."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from games.engine.cards import BLACK, TWO, TWOS, CardSet, rank_counts
from games.engine.rules import LARGEST_HAND, Penalties, Rules
from games.engine.shapes import Combination
from games.engine.state import Payment, Seat, State


def most_at_risk(rules: Rules, seats: int) -> int:
    """The most stakes that one seat can pay in a game. Its hold is this times the stake."""
    if rules.loss_cap is not None:
        return rules.loss_cap
    most = {
        "loser_pays": seats - 1,
        "ranked": 2,
        "per_card": LARGEST_HAND if rules.cards_each(seats) == 17 else 13,
        "winner_takes_all": 1,
    }[rules.scoring]
    return max(most, rules.instant_win_price) if rules.instant_wins else most


def for_instant_win(rules: Rules, ranking: Sequence[Seat]) -> tuple[Payment, ...]:
    winner, *others = ranking
    owed = (Payment(seat, winner, rules.instant_win_price, "instant_win") for seat in others[::-1])
    return _capped(owed, rules)


def for_game(state: State, ranking: Sequence[Seat], spared: Sequence[Seat]) -> tuple[Payment, ...]:
    owed = [Payment(c.chopped, c.chopper, c.pot, "chop") for c in state.chops if not c.excused]
    for place in range(len(ranking), 1, -1):
        seat = ranking[place - 1]
        owed += _for_result(state, ranking, place)
        if state.rules.penalties and seat not in spared:
            to_seat_above = state.rules.plays_on and state.in_play(seat)
            payee = ranking[place - 2] if to_seat_above else ranking[0]
            owed.append(
                Payment(seat, payee, leftover_price(state.hands[seat], state.rules), "leftover")
            )
    return _capped(owed, state.rules)


def chop_price(chopped: Combination, prices: Penalties) -> int:
    """What chopping these twos, or this bomb, adds to the trick's pot."""
    if chopped.is_twos:
        return _twos_price(chopped.cards, prices)
    if chopped.shape.width == 4:
        return prices.quad * chopped.shape.length
    return _pair_run_price(chopped.shape.length, prices)


def leftover_price(hand: CardSet, rules: Rules) -> int:
    """Thối: the price of the twos, quads and runs of pairs still in a hand."""
    prices = rules.penalties
    if prices is None:
        return 0
    counts = rank_counts(hand)[:TWO]
    price = _twos_price(hand, prices) + prices.quad * counts.count(4)
    if rules.pair_runs:
        for paired, stretch in groupby(counts, key=lambda count: count in (2, 3)):
            price += _pair_run_price(len(list(stretch)), prices) if paired else 0
    return price


def _for_result(state: State, ranking: Sequence[Seat], place: int) -> Iterator[Payment]:
    rules, seat, winner = state.rules, ranking[place - 1], ranking[0]
    is_last = place == len(ranking)
    if rules.penalties and state.seat_states[seat] == "frozen":
        yield Payment(seat, winner, rules.penalties.frozen, "frozen")
    elif rules.scoring == "per_card":
        yield Payment(seat, winner, state.hands[seat].bit_count(), "cards")
    elif rules.scoring == "winner_takes_all":
        yield Payment(seat, winner, 1, "place")
    elif rules.scoring == "loser_pays":
        if is_last:
            yield from (Payment(seat, other, 1, "loser") for other in ranking[:-1])
    elif is_last:
        yield Payment(seat, winner, 2, "place")
    elif place == 3:
        yield Payment(seat, ranking[1], 1, "place")


def _capped(owed: Iterable[Payment], rules: Rules) -> tuple[Payment, ...]:
    paid: Counter[Seat] = Counter()
    payments = []
    for payment in owed:
        stakes = payment.stakes
        if rules.loss_cap is not None:
            stakes = min(stakes, rules.loss_cap - paid[payment.payer])
        if stakes:
            paid[payment.payer] += stakes
            payments.append(payment._replace(stakes=stakes))
    return tuple(payments)


def _twos_price(cards: CardSet, prices: Penalties) -> int:
    twos = cards & TWOS
    black = (twos & BLACK).bit_count()
    return black * prices.black_two + (twos.bit_count() - black) * prices.red_two


def _pair_run_price(pairs: int, prices: Penalties) -> int:
    if pairs < 3:
        return 0
    return prices.three_pairs if pairs == 3 else prices.four_pairs
