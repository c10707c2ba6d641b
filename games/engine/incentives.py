"""Finds rules that pay a seat to finish lower. Bots play to win, so people could exploit them."""

from games.engine.rules import LARGEST_HAND, Rules

TWOS_TO_A_BOMB = 3
"""A bomb is seldom left in a hand, so it may cost this many twos, as under `southern`."""


def option_that_rewards_losing(rules: Rules, seats: int) -> str | None:
    """The name of an option that makes a worse place pay better at a table of this size."""
    last, third = (_capped(rules, price) for price in rules.place_prices)
    if rules.scoring == "ranked" and seats == 4 and third > last:
        return "place_prices"
    prices = rules.penalties
    # A frozen seat pays this instead of paying for its place, and anyone can choose to be frozen.
    if prices and 0 < prices.frozen < _capped(rules, _cost_of_last_place(rules, seats)):
        return "penalties"
    if not rules.plays_on or seats == 2:
        return None
    # The last seat pays for its leftovers to the next to last, which must not be the place to be.
    step = 0 if rules.scoring == "loser_pays" else last if seats == 3 else 2 * third
    if _capped(rules, rules.three_of_spades_left) > step:
        return "three_of_spades_left"
    if prices:
        two = max(prices.black_two, prices.red_two)
        bomb = max(prices.quad, rules.pair_runs * max(prices.three_pairs, prices.four_pairs))
        if _capped(rules, two) > step or _capped(rules, bomb) > TWOS_TO_A_BOMB * step:
            return "penalties"
    return None


def _cost_of_last_place(rules: Rules, seats: int) -> int:
    return {
        "loser_pays": seats - 1,
        "ranked": rules.place_prices[0],
        # A seat that is not frozen has played a card.
        "per_card": (LARGEST_HAND if rules.cards_each(seats) == 17 else 13) - 1,
        "winner_takes_all": 1,
    }[rules.scoring]


def _capped(rules: Rules, stakes: int) -> int:
    return min(stakes, rules.loss_cap or stakes)
