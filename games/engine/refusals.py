"""Why a move is refused: a stable code, and a sentence that names the cards and the rule."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from games.engine.cards import NAMES, RANKS, SUITS, TWO, Card, CardSet, suits_in, top_rank, written
from games.engine.combinations import combination_of, must_follow_suit
from games.engine.rules import Rules
from games.engine.shapes import Combination, Shape
from games.engine.wording import WordedError
from tienlen_service.plumbing.messages import Message, plural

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

# Translators: the names of ranks.
_RANKS = {
    "J": Message("jack"),
    "Q": Message("queen"),
    "K": Message("king"),
    "A": Message("ace"),
    "2": Message("two"),
}


class Refusal(WordedError):
    """A move against the rules. It names only cards that the mover gave, holds or can see."""

    def __init__(self, code: Code, why: Message) -> None:
        super().__init__(why)
        self.code = code

    def __reduce__(self) -> tuple[object, ...]:
        """A pool of processes hangs on an error that cannot be unpickled."""
        return Refusal, (self.code, self.detail)


class _Opening(Message):
    """A value that starts its sentence."""

    def to(self, language: str) -> str:
        text = super().to(language)
        return text[:1].upper() + text[1:]


def game_over() -> Refusal:
    return Refusal("game_over", Message("The game has ended."))


def not_in_play(seat_state: str) -> Refusal:
    why = {
        "out": Message("You have gone out, so you cannot move."),
        "resigned": Message("You have resigned, so you cannot move."),
        "frozen": Message("You are frozen, so you cannot move."),
    }
    return Refusal("not_in_play", why[seat_state])


def cannot_resign(table: Combination) -> Refusal:
    why = Message(
        "You cannot resign while your own play, {play}, is on the table and could be chopped.",
        play=_named(table),
    )
    return Refusal("cannot_resign", why)


def no_peeks_left(allowed: int) -> Refusal:
    why = Message("You have no peeks left: this table allows {n} a game.", n=allowed)
    return Refusal("cannot_peek", why)


def bad_peek_target() -> Refusal:
    why = Message("You can peek only at another seat that is still in play.")
    return Refusal("cannot_peek", why)


def cards_not_held(cards: CardSet) -> Refusal:
    # The cards are not echoed: they may be another seat's, which no answer holds.
    why = plural(
        "You can play only cards in your hand, and {n} of those named is not.",
        "You can play only cards in your hand, and {n} of those named are not.",
        n=cards.bit_count(),
    )
    return Refusal("cards_not_held", why)


def card_named_twice(card: Card) -> Refusal:
    why = Message("You named {card} twice, but hold it once.", card=NAMES[card])
    return Refusal("cards_not_held", why)


def not_a_combination(cards: CardSet, rules: Rules) -> Refusal:
    shown = written(cards)
    if not cards:
        why = Message("A play needs at least one card.")
    elif combination_of(cards, replace(rules, twos_in_runs=True)):
        why = Message("{cards} is not a combination: a run may not hold a two.", cards=shown)
    elif combination_of(cards, replace(rules, follow_suit=False)):
        why = Message(
            "{cards} is not a combination: a pair must be of one colour, and a run of one suit.",
            cards=shown,
        )
    elif combination_of(cards, replace(rules, pair_runs=True)):
        why = Message("{cards} is not a combination: this table has no runs of pairs.", cards=shown)
    else:
        why = Message(
            "{cards} is not a combination: play cards of one rank, or a run of three or more "
            "consecutive ranks.",
            cards=shown,
        )
    return Refusal("not_a_combination", why)


def locked_out(play: Combination, rules: Rules) -> Refusal:
    if rules.interrupts:
        why = Message(
            "You passed in this trick, so you cannot play {play} until it ends. After a pass you "
            "may only chop, with {bombs}.",
            play=_named(play),
            bombs=_any_of(rules.interrupts),
        )
    else:
        why = Message(
            "You passed in this trick, so you cannot play {play} until it ends.", play=_named(play)
        )
    return Refusal("locked_out", why)


def can_only_chop(rules: Rules) -> Refusal:
    """Why a seat that has passed is asked again."""
    why = Message(
        "You passed in this trick, and are asked again only because {bombs} may chop even after a "
        "pass.",
        bombs=_any_of(rules.interrupts),
    )
    return Refusal("locked_out", why)


def nothing_beats() -> Refusal:
    return Refusal("does_not_beat", Message("Nothing in your hand beats the table."))


def not_your_turn(play: Combination | None) -> Refusal:
    if play:
        why = Message("It is not your turn, so you cannot play {play} now.", play=_named(play))
    else:
        why = Message("It is not your turn, so you cannot pass now.")
    return Refusal("not_your_turn", why)


def must_lead() -> Refusal:
    return Refusal("must_lead", Message("The table is empty, so you must lead and cannot pass."))


def must_open_with_lowest(card: CardSet) -> Refusal:
    why = Message(
        "The first play of the game must hold your lowest card, {card}.", card=written(card)
    )
    return Refusal("must_open_with_lowest", why)


def does_not_beat(play: Combination, table: Combination, rules: Rules) -> Refusal:
    mine = _named(play)
    plays = {"play": _Opening(*mine.forms, **mine.values), "table": _named(table)}
    rank, to_beat = top_rank(play.cards), top_rank(table.cards)
    if play.shape != table.shape and (bombs := rules.bombs_against(table.target)):
        why = Message(
            "{play} does not beat {table}: play {shape} that is higher, or chop with {bombs}.",
            shape=_any_of([table.shape]),
            bombs=_any_of(bombs),
            **plays,
        )
    elif play.shape != table.shape:
        why = Message(
            "{play} does not beat {table}: play {shape} that is higher.",
            shape=_any_of([table.shape]),
            **plays,
        )
    elif play.cards > table.cards and must_follow_suit(play, rules):
        suits = " ".join(name for n, name in enumerate(SUITS) if suits_in(table.cards) >> n & 1)
        why = Message(
            "{play} does not beat {table}: you must follow suit ({suits}).", suits=suits, **plays
        )
    elif rank == to_beat:
        why = Message(
            "{play} does not beat {table}: at the same rank the top card's suit decides, and suits "
            "rise from spades to clubs, diamonds and hearts.",
            **plays,
        )
    elif to_beat == TWO:
        why = Message(
            "{play} does not beat {table}: twos are the highest cards, above aces.", **plays
        )
    elif RANKS[to_beat] == "A":
        why = Message(
            "{play} does not beat {table}: the top card must be higher, and aces are high.", **plays
        )
    else:
        why = Message("{play} does not beat {table}: the top card must be higher.", **plays)
    return Refusal("does_not_beat", why)


def cannot_finish_on_two(play: Combination, rest: CardSet) -> Refusal:
    if rest:
        why = Message(
            "At this table nobody may go out with a two, and {play} would leave you nothing but "
            "twos.",
            play=_named(play),
        )
    else:
        why = Message(
            "At this table nobody may go out with a two, and {play} would do so.", play=_named(play)
        )
    return Refusal("cannot_finish_on_two", why)


def _named(play: Combination) -> Message:
    _, width, length = play.shape
    name, cards = RANKS[top_rank(play.cards)], written(play.cards)
    rank = _RANKS.get(name, name)
    match width, length:
        case 1, 1:
            return Message("a single {rank} ({cards})", rank=rank, cards=cards)
        case 2, 1:
            return Message("a pair of {rank}s ({cards})", rank=rank, cards=cards)
        case 3, 1:
            return Message("a triple of {rank}s ({cards})", rank=rank, cards=cards)
        case 4, 1:
            return Message("a quad of {rank}s ({cards})", rank=rank, cards=cards)
        case 1, _:
            return Message("a run of {n} ({cards})", n=length, cards=cards)
        case 2, _:
            return Message("a run of {n} pairs ({cards})", n=length, cards=cards)
    return Message("a run of {n} quads ({cards})", n=length, cards=cards)


def _any_of(shapes: Sequence[Shape]) -> Message:
    first, *others = shapes
    if others:
        return Message("{one} or {other}", one=_any_of([first]), other=_any_of(others))
    _, width, n = first
    if n == 1:
        alike = (Message("a single"), Message("a pair"), Message("a triple"), Message("a quad"))
        return alike[width - 1]
    if width == 1:
        return Message("a run of {n}", n=n)
    return Message("a run of {n} pairs", n=n) if width == 2 else Message("a run of {n} quads", n=n)
