import pytest

from games.engine.cards import RANKS, UnreadableCard, read_card, read_cards


@pytest.mark.parametrize("text", ["10H", "10h", "TH", "th", "10♥", "10♡", "10♥️", "t♥︎", "１０Ｈ"])
def test_every_spelling_of_a_card(text):
    assert read_card(text) == 31


@pytest.mark.parametrize("text", ["3♠ 3♣ 3♦ 3♥", "3h,3d,3c,3s", " 3♤ , 3♧\t3♢，3♡\n"])
def test_one_string_is_split_at_spaces_or_commas(text):
    assert read_cards(text) == (0, 1, 2, 3)


@pytest.mark.parametrize("text", ["", "1H", "11S", "H10", "3", "S", "3SS", "3S\0", "\ud800", "3X"])
def test_other_text_is_no_card(text):
    with pytest.raises(UnreadableCard, match="is not a card"):
        read_card(text)


@pytest.mark.parametrize("text", ["3S " * 167, ["3S"] * 251, "a" + "\u0301\u0316" * 250])
def test_long_text_is_refused_unread(text):
    with pytest.raises(UnreadableCard, match="500 characters or fewer"):
        read_cards(text)


def test_a_whole_deck_in_its_longest_spelling_is_not_too_long():
    deck = [rank + suit + "\ufe0f" for rank in RANKS for suit in "♠♣♦♥"]
    assert read_cards(" , ".join(deck)) == tuple(range(52))
