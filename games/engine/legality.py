"""What a seat may do: one check for a given move, and the list of all its plays."""

from games.engine import refusals
from games.engine.cards import TWOS, Card, CardSet, card_set, lowest
from games.engine.combinations import (
    beats,
    combination_of,
    combinations_beating,
    combinations_in,
    combinations_of_shape,
)
from games.engine.shapes import Combination
from games.engine.state import ACTIONS, Move, Seat, State


def check(state: State, move: Move) -> Combination | None:
    """Raise the first `Refusal` that applies, or return the combination if the move is a play."""
    seat = move.seat
    if move.action not in ACTIONS or not 0 <= seat < len(state.hands):
        raise ValueError(f"{move} needs a seat of this game, and an action of {ACTIONS}.")
    check_in_play(state, seat)
    if move.action == "play":
        return _check_play(state, seat, held_combination(state, seat, move.cards))
    if move.action == "pass":
        if seat != state.turn:
            raise refusals.not_your_turn(None)
        if state.table is None:
            raise refusals.must_lead()
    elif move.action == "resign":
        _check_resignation(state, seat)
    elif not state.peeks_left(seat):
        raise refusals.no_peeks_left(state.rules.peeks)
    elif move.target not in [other for other in state.seats_after(seat) if state.in_play(other)]:
        raise refusals.bad_peek_target()
    return None


def check_in_play(state: State, seat: Seat) -> None:
    if state.result:
        raise refusals.game_over()
    if not state.in_play(seat):
        raise refusals.not_in_play(state.seat_states[seat])


def held_combination(state: State, seat: Seat, named: tuple[Card, ...]) -> Combination:
    """The combination that these cards of the seat's hand form, or a `Refusal`."""
    cards = card_set(named)
    if missing := cards & ~state.hands[seat]:
        raise refusals.cards_not_held(missing)
    if cards.bit_count() != len(named):
        raise refusals.card_named_twice(max(named, key=named.count))
    play = combination_of(cards, state.rules)
    if play is None:
        raise refusals.not_a_combination(cards, state.rules)
    return play


def legal_plays(state: State, seat: Seat) -> list[CardSet]:
    """Every play open to the seat now, out of turn too: fewest cards first, then lowest."""
    if state.result or not state.in_play(seat):
        return []
    rules, hand, table = state.rules, state.hands[seat], state.table
    if table is None:
        plays = combinations_in(hand, rules) if seat == state.turn else []
        if state.must_open_with_lowest:
            plays = [cards for cards in plays if cards & lowest(hand)]
    elif seat == table.seat:
        return []
    elif _may_play_any_shape(state, seat):
        plays = combinations_beating(hand, table.play, rules)
    else:
        plays = [
            cards
            for shape in rules.interrupts
            for cards in combinations_of_shape(hand, shape, rules)
            if beats(Combination(shape, cards), table.play, rules)
        ]
    if not rules.finish_on_two:
        plays = [cards for cards in plays if not _finishes_on_two(hand, cards)]
    plays.sort()
    plays.sort(key=int.bit_count)
    return plays


def can_pass(state: State, seat: Seat) -> bool:
    return seat == state.turn and state.table is not None


def _check_play(state: State, seat: Seat, play: Combination) -> Combination:
    rules, hand, table = state.rules, state.hands[seat], state.table
    interrupts = play.shape in rules.interrupts
    if seat in state.locked_out and not interrupts:
        raise refusals.locked_out(play, rules)
    if seat != state.turn and (
        table is None or table.seat == seat or not (interrupts or _may_play_any_shape(state, seat))
    ):
        raise refusals.not_your_turn(play)
    if state.must_open_with_lowest and not play.cards & lowest(hand):
        raise refusals.must_open_with_lowest(lowest(hand))
    if table and not beats(play, table.play, rules):
        raise refusals.does_not_beat(play, table.play, rules)
    if not rules.finish_on_two and _finishes_on_two(hand, play.cards):
        raise refusals.cannot_finish_on_two(play, hand ^ play.cards)
    return play


def _check_resignation(state: State, seat: Seat) -> None:
    table = state.table
    if not state.rules.penalties or table is None or table.seat != seat:
        return
    if table.play.is_twos or table.play.shape in state.rules.bomb_shapes:
        raise refusals.cannot_resign(table.play)


def _may_play_any_shape(state: State, seat: Seat) -> bool:
    """On turn or jumping in, as opposed to only interrupting."""
    if seat in state.locked_out:
        return False
    return seat == state.turn or (state.rules.jump_in and seat not in state.declined)


def _finishes_on_two(hand: CardSet, cards: CardSet) -> bool:
    rest = hand ^ cards
    return not rest & ~TWOS if rest else bool(cards & TWOS)
