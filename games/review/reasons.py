"""Why a move was worse than the best, where the position shows a reason.

The search gives only numbers. Each reason here is a plain difference between the two moves, and
is found from what the seat could see.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from games.engine.cards import (
    NAMES,
    SPADES,
    SUITS,
    TWOS,
    CardSet,
    card_set,
    cards_in,
    lowest,
    suits_in,
    top_rank,
    written,
)
from games.engine.combinations import (
    beats,
    combination_of,
    combinations_in,
    combinations_of_shape,
    must_follow_suit,
)
from games.engine.rules import Rules
from games.engine.shapes import Combination
from games.engine.state import PlayedMove, Seat
from games.engine.view import SeatView
from tienlen_service.plumbing.messages import Message, plural

Code = Literal[
    "missed_going_out",
    "let_last_card_out",
    "kept_two_too_long",
    "spent_two_early",
    "broke_bomb",
    "broke_run",
    "broke_set",
    "passed_up_lead",
    "passed_up_discard",
]

_DECK = card_set(range(len(NAMES)))
_NEARLY_OUT = 4
"""A hand of this many cards or fewer may be gone in a play or two."""


class Reason(NamedTuple):
    code: Code
    detail: Message


def reason_for(
    view: SeatView, history: Sequence[PlayedMove], made: CardSet, best: CardSet
) -> Reason | None:
    """The most pressing one. No cards stand for a pass."""
    unseen = _DECK & ~view.hand & ~sum(move.cards for move in history)
    choice = _Choice(view, unseen, made, best)
    return (
        _missed_going_out(choice)
        or _let_last_card_out(choice)
        or _kept_two(choice)
        or (_spent_two(choice) or _broke(choice) if made else _passed(choice))
    )


class _Choice(NamedTuple):
    view: SeatView
    unseen: CardSet
    made: CardSet
    best: CardSet

    @property
    def rules(self) -> Rules:
        return self.view.public.rules

    def rivals(self) -> dict[Seat, int]:
        """How many cards each opponent in play holds."""
        public = self.view.public
        return {
            seat: left
            for seat, left in enumerate(public.cards_left)
            if seat != self.view.seat and public.seat_states[seat] == "playing"
        }

    def answers_to(self, cards: CardSet) -> list[CardSet]:
        """Unseen plays of the same shape that beat these cards. Of runs, only some."""
        play = combination_of(cards, self.rules)
        assert play is not None
        pool = self.unseen
        if play.shape.length > 1:
            # Unseen cards hold millions of long runs, and the highest that may follow will do.
            if must_follow_suit(play, self.rules):
                pool &= SPADES * suits_in(cards)
            pool = _highest(pool, play.shape.width)
        alike = combinations_of_shape(pool, play.shape, self.rules)
        return [c for c in alike if beats(Combination(play.shape, c), play, self.rules)]

    def may_hold(self, seat: Seat) -> CardSet:
        """The unplayed cards that an opponent might have, given what peeks have shown."""
        seen = {peek.target: peek.cards for peek in self.view.peeked}
        return self.unseen & seen.get(seat, ~sum(seen.values()))

    def ways_out(self, seats: set[Seat], cards: CardSet) -> int:
        """With how many last cards these seats could go out, on this play."""
        if cards.bit_count() > 1:
            return 0
        higher = sum(self.answers_to(cards)) & (_DECK if self.rules.finish_on_two else ~TWOS)
        return sum((higher & self.may_hold(seat)).bit_count() for seat in seats)


def _missed_going_out(choice: _Choice) -> Reason | None:
    if choice.best != choice.view.hand:
        return None
    return Reason("missed_going_out", Message("The whole hand could have gone out in one play."))


def _let_last_card_out(choice: _Choice) -> Reason | None:
    public, made, best = choice.view.public, choice.made, choice.best
    on_one = {seat for seat, left in choice.rivals().items() if left == 1}
    table = public.table
    if not made and table and table.seat in on_one:
        why = Message(
            "The opponent who played last had one card left. Passing left them free to win the "
            "lead and go out."
        )
        return Reason("let_last_card_out", why)
    # A play gives those who have declined another chance, and a pass does not.
    after_a_play = on_one - public.locked_out
    after_made = after_a_play if made else after_a_play - public.declined
    left_lying = made or (table.play.cards if table else 0)
    if not (after_made and best):
        return None
    if choice.ways_out(after_made, left_lying) <= choice.ways_out(after_a_play, best):
        return None
    why = Message(
        "An opponent had one card left, and could go out by beating {card}. Another play gave "
        "them less of a chance.",
        card=written(left_lying),
    )
    return Reason("let_last_card_out", why)


def _kept_two(choice: _Choice) -> Reason | None:
    fewest = min(choice.rivals().values())
    if choice.made & TWOS or not choice.best & TWOS or fewest > _NEARLY_OUT:
        return None
    why = plural(
        "It kept a two back while an opponent had only {n} card left. There may be no later "
        "chance to play it.",
        "It kept a two back while an opponent had only {n} cards left. There may be no later "
        "chance to play it.",
        n=fewest,
    )
    return Reason("kept_two_too_long", why)


def _spent_two(choice: _Choice) -> Reason | None:
    left = (choice.view.hand ^ choice.made).bit_count()
    if not choice.made & TWOS or choice.best & TWOS or left < 2:
        return None
    why = Message(
        "It spent a two with {n} cards still to get rid of. Kept, a two can win the lead when "
        "that matters more.",
        n=left,
    )
    return Reason("spent_two_early", why)


def _broke(choice: _Choice) -> Reason | None:
    hand, rules = choice.view.hand, choice.rules
    spared = [
        g for g in _broken_by(choice.made, hand, rules) if _spares(choice.best, hand, g, rules)
    ]
    if not spared:
        return None
    shape, cards = max(spared, key=lambda g: (g.shape in rules.bomb_shapes, g.shape.size, g.cards))
    shown = written(cards)
    if shape in rules.bomb_shapes:
        return Reason("broke_bomb", Message("It broke up a bomb: {cards}.", cards=shown))
    if shape.length > 1:
        why = Message("It broke up the run {cards}, which could go in one play.", cards=shown)
        return Reason("broke_run", why)
    why = Message("It split {cards}, which could go in one play.", cards=shown)
    return Reason("broke_set", why)


def _passed(choice: _Choice) -> Reason | None:
    best, hand, rules = choice.best, choice.view.hand, choice.rules
    if not best:
        return None
    if best != hand and not choice.answers_to(best):
        why = Message(
            "It passed with the lead there to win: the hand held a play that no higher one of "
            "its shape could beat."
        )
        return Reason("passed_up_lead", why)
    if not (best & TWOS or _broken_by(best, hand, rules) or _is_bomb(best, rules)):
        why = Message("It passed up a chance to shed cards without breaking anything up.")
        return Reason("passed_up_discard", why)
    return None


def _broken_by(play: CardSet, hand: CardSet, rules: Rules) -> list[Combination]:
    """The hand's combinations that the play takes part of, to the harm of the rest."""
    held = combinations_in(hand, rules)
    in_runs = 0
    for cards in held:
        if not cards & play and _is_run(cards):
            in_runs |= cards
    groups = (combination_of(cards, rules) for cards in held if cards & play and cards & ~play)
    return [
        group
        for group in groups
        if group
        and not _spares(play, hand, group, rules)
        # A long run that is only cut shorter, or a pair whose other card is in a run, is no loss.
        and (group.shape in rules.bomb_shapes or group.cards & ~play & ~in_runs)
    ]


def _spares(play: CardSet, hand: CardSet, group: Combination, rules: Rules) -> bool:
    """Whether the play holds the group or leaves it, if need be in other suits."""
    return any(
        top_rank(cards) == top_rank(group.cards)
        for part in (play, hand ^ play)
        for cards in combinations_of_shape(part, group.shape, rules)
    )


def _highest(cards: CardSet, count: int) -> CardSet:
    """At most `count` cards of each rank."""
    by_rank = groupby(cards_in(cards), key=lambda card: card // len(SUITS))
    return card_set(card for _, alike in by_rank for card in [*alike][-count:])


def _is_run(cards: CardSet) -> bool:
    return top_rank(cards) != top_rank(lowest(cards))


def _is_bomb(cards: CardSet, rules: Rules) -> bool:
    play = combination_of(cards, rules)
    return bool(play and play.shape in rules.bomb_shapes)
