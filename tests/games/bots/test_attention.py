"""What the middle levels overlook, and what they never do."""

from itertools import islice

from games.bots import expert, medium, policy
from games.engine.cards import TWOS, card_set
from games.engine.view import seat_view
from tests.games.bots.games import RULES, turn_after, turns
from tests.games.engine.positions import cards


def minds(bot, forgotten):
    """Whether any of its moves would change if these cards were struck from the history."""
    for state, history in islice(turns(13, 12, RULES["classic"]), 0, None, 2):
        view = seat_view(state, state.turn)
        hazy = [move._replace(cards=move.cards & ~forgotten, action="peek") for move in history]
        whole = [move._replace(action="peek") for move in history]
        if bot(view, hazy) != bot(view, whole):
            return True
    return False


def test_medium_counts_no_cards_expert_only_twos_and_the_hint_all():
    assert not minds(medium.choose, -1)
    assert not minds(expert.choose, ~TWOS)
    assert minds(expert.choose, TWOS)
    assert minds(policy.choose, ~TWOS)


def test_medium_thinks_only_of_leading_its_lowest_card_until_a_seat_is_nearly_out():
    def lead(other_hand):
        return card_set(medium.choose(*turn_after(f"3S 9S 9H | {other_hand}")).cards)

    assert (lead("4S AS"), lead("AS")) == (cards("3S"), cards("9S 9H"))
