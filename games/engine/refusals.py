"""Why a move is refused: a stable code, and a sentence that names the cards and the rule."""

from dataclasses import replace
from typing import Literal

from games.engine.cards import NAMES, RANKS, SUITS, Card, CardSet, names, suits_in, top_rank
from games.engine.combinations import combination_of, must_follow_suit
from games.engine.rules import Rules
from games.engine.shapes import Combination
from games.engine.wording import WordedError, Wording

Code = Literal[
    "game_over",
    "not_in_play",
    "cannot_resign",
    "cannot_peek",
    "cards_not_held",
    "not_a_combination",
    "locked_out",
    "not_your_turn",
    "must_lead",
    "must_open_with_lowest",
    "does_not_beat",
    "cannot_finish_on_two",
]

_RANKS_EN = {"J": "jack", "Q": "queen", "K": "king", "A": "ace", "2": "two"}


class Refusal(WordedError):
    """A move against the rules. It names only cards that the mover gave, holds or can see."""

    def __init__(self, code: Code, en: str, vi: str) -> None:
        super().__init__(en[0].upper() + en[1:], vi[0].upper() + vi[1:])
        self.code = code


def in_words(play: Combination) -> Wording:
    """Such as "a pair of kings (KS KH)"."""
    _, width, length = play.shape
    rank = RANKS[top_rank(play.cards)]
    rank_en, rank_vi = _RANKS_EN.get(rank, rank), "heo" if rank == "2" else rank
    en, vi = {
        (1, False): (f"a single {rank_en}", f"lá {rank_vi}"),
        (2, False): (f"a pair of {rank_en}s", f"đôi {rank_vi}"),
        (3, False): (f"a triple of {rank_en}s", f"sám {rank_vi}"),
        (4, False): (f"a quad of {rank_en}s", f"tứ quý {rank_vi}"),
        (1, True): (f"a sequence of {length}", f"sảnh {length} lá"),
        (2, True): (f"a run of {length} pairs", f"{length} đôi thông"),
        (4, True): (f"a run of {length} quads", f"{length} tứ quý thông"),
    }[width, length > 1]
    return Wording(f"{en} ({_written(play.cards)})", f"{vi} ({_written(play.cards)})")


def game_over() -> Refusal:
    return Refusal("game_over", "The game has ended.", "Ván đã kết thúc.")


def not_in_play(seat_state: str) -> Refusal:
    en, vi = {
        "out": ("have gone out", "đã hết bài"),
        "resigned": ("have resigned", "đã bỏ cuộc"),
        "frozen": ("are frozen", "đã bị cóng"),
    }[seat_state]
    return Refusal("not_in_play", f"You {en}, so you cannot move.", f"Bạn {vi} nên không thể đi.")


def cannot_resign(table: Combination) -> Refusal:
    en, vi = in_words(table)
    return Refusal(
        "cannot_resign",
        f"You cannot resign while your own play, {en}, is on the table and could be chopped.",
        f"Bạn không thể bỏ cuộc khi {vi} của bạn còn trên bàn và có thể bị chặt.",
    )


def no_peeks_left(allowed: int) -> Refusal:
    return Refusal(
        "cannot_peek",
        f"You have no peeks left: this table allows {allowed} a game.",
        f"Bạn hết lượt xem trộm: bàn này cho {allowed} lần mỗi ván.",
    )


def bad_peek_target() -> Refusal:
    return Refusal(
        "cannot_peek",
        "You can peek only at another seat that is still in play.",
        "Bạn chỉ được xem bài của người khác còn đang chơi.",
    )


def cards_not_held(cards: CardSet) -> Refusal:
    # The cards are not echoed: they may be another seat's, which no answer holds.
    count = cards.bit_count()
    return Refusal(
        "cards_not_held",
        f"You can play only cards in your hand, and {count} of those named "
        f"{'is' if count == 1 else 'are'} not.",
        f"Bạn chỉ được đánh bài trên tay; có {count} lá bạn nêu không có trên tay.",
    )


def card_named_twice(card: Card) -> Refusal:
    return Refusal(
        "cards_not_held",
        f"You named {NAMES[card]} twice, but hold it once.",
        f"Bạn nêu lá {NAMES[card]} hai lần nhưng chỉ có một lá.",
    )


def not_a_combination(cards: CardSet, rules: Rules) -> Refusal:
    if not cards:
        return Refusal(
            "not_a_combination", "A play needs at least one card.", "Phải đánh ít nhất một lá."
        )
    en, vi = _broken_shape_rule(cards, rules)
    return Refusal(
        "not_a_combination",
        f"{_written(cards)} is not a combination: {en}.",
        f"{_written(cards)} không thành bộ: {vi}.",
    )


def locked_out(play: Combination) -> Refusal:
    en, vi = in_words(play)
    return Refusal(
        "locked_out",
        f"You passed in this trick, so you cannot play {en} until it ends.",
        f"Bạn đã bỏ lượt trong vòng này nên không được đánh {vi} cho đến hết vòng.",
    )


def not_your_turn(turn: int | None, play: Combination | None) -> Refusal:
    en, vi = ("pass", "bỏ lượt")
    if play:
        en, vi = f"play {in_words(play).en}", f"đánh {in_words(play).vi}"
    return Refusal(
        "not_your_turn",
        f"It is the turn of seat {turn}, and you may not {en} out of turn.",
        f"Đang là lượt của ghế {turn}; bạn không được {vi} khi chưa tới lượt.",
    )


def must_lead() -> Refusal:
    return Refusal(
        "must_lead",
        "The table is empty, so you must lead and cannot pass.",
        "Bàn đang trống nên bạn phải đánh, không được bỏ lượt.",
    )


def must_open_with_lowest(card: CardSet) -> Refusal:
    return Refusal(
        "must_open_with_lowest",
        f"The first play of the game must hold your lowest card, {_written(card)}.",
        f"Nước đầu tiên của ván phải có lá nhỏ nhất của bạn là {_written(card)}.",
    )


def does_not_beat(play: Combination, table: Combination, rules: Rules) -> Refusal:
    if play.shape != table.shape:
        en = "play the same shape, or a bomb that this table allows against it"
        vi = "phải đánh cùng kiểu bộ, hoặc hàng mà bàn này cho phép chặt"
    elif play.cards > table.cards and must_follow_suit(play, rules):
        suits = " ".join(name for n, name in enumerate(SUITS) if suits_in(table.cards) >> n & 1)
        en, vi = f"you must follow suit ({suits})", f"phải đánh đồng chất ({suits})"
    else:
        en, vi = "the top card must be higher", "lá cao nhất phải lớn hơn"
    mine, theirs = in_words(play), in_words(table)
    return Refusal(
        "does_not_beat",
        f"{mine.en} does not beat {theirs.en}: {en}.",
        f"{mine.vi} không chặn được {theirs.vi}: {vi}.",
    )


def cannot_finish_on_two(play: Combination, rest: CardSet) -> Refusal:
    en, vi = in_words(play)
    outcome = (
        ("leave you nothing but twos", "chỉ còn lại heo") if rest else ("do so", "về bằng heo")
    )
    return Refusal(
        "cannot_finish_on_two",
        f"At this table nobody may go out with a two, and {en} would {outcome[0]}.",
        f"Bàn này không cho về bằng heo, mà đánh {vi} thì bạn sẽ {outcome[1]}.",
    )


def _broken_shape_rule(cards: CardSet, rules: Rules) -> Wording:
    if combination_of(cards, replace(rules, twos_in_runs=True)):
        return Wording("a run may not hold a two", "sảnh và đôi thông không được có heo")
    if combination_of(cards, replace(rules, follow_suit=False)):
        return Wording(
            "a pair must be of one colour, and a sequence of one suit",
            "đôi phải đồng màu và sảnh phải đồng chất",
        )
    if combination_of(cards, replace(rules, pair_runs=True)):
        return Wording("this table has no runs of pairs", "bàn này không chơi đôi thông")
    return Wording(
        "play cards of one rank, or a run of three or more consecutive ranks",
        "hãy đánh các lá cùng số, hoặc từ ba số liên tiếp trở lên",
    )


def _written(cards: CardSet) -> str:
    return " ".join(names(cards))
