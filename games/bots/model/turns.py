"""Making a move in a playout: the engine's `play` and `places`, for moves made on turn."""

from games.bots.model.customs import note_marks
from games.bots.model.position import GAME_OVER, Position
from games.bots.model.stakes import chop_price, pay_chop, pay_result
from games.bots.model.tells import note_denials
from games.bots.model.terms import RANKED, Terms, shape_of, shapes_beating
from games.engine.cards import THREE_OF_SPADES, CardSet
from games.engine.state import Seat


def make_move(terms: Terms, position: Position, cards: CardSet, could_play: bool = False) -> None:
    """The seat on turn plays these cards, or passes if there are none. Nothing is checked."""
    seat = position.turn
    note_marks(terms, position, cards, could_play)
    note_denials(terms, position, seat, position.table, cards)
    if cards:
        _play(terms, position, seat, cards)
    else:
        position.declined |= 1 << seat
        position.locked_out |= terms.pass_locks_out << seat
    if position.turn != GAME_OVER:
        _move_on(terms, position, seat)


def _play(terms: Terms, position: Position, seat: Seat, cards: CardSet) -> None:
    if position.table and terms.bomb_shapes >> shape_of(cards) & 1:
        position.pot += chop_price(terms, position.table)
        position.chopped = position.owner
        position.chopper = seat
    position.hands[seat] ^= cards
    position.cards_left[seat] -= cards.bit_count()
    position.unplayed ^= cards
    position.table = cards
    position.owner = seat
    position.declined = 0
    position.locked_out &= ~(1 << seat)
    position.has_played |= 1 << seat
    position.must_open_with_lowest = 0
    if not position.hands[seat]:
        _go_out(terms, position, seat)


def _move_on(terms: Terms, position: Position, actor: Seat) -> None:
    waiting = position.in_play & ~position.declined & ~(1 << position.owner)
    seat = actor
    for _ in range(1, terms.seats):
        seat = seat + 1 if seat + 1 < terms.seats else 0
        if waiting >> seat & 1 and (
            not position.locked_out >> seat & 1 or _might_interrupt(terms, position, seat)
        ):
            position.turn = seat
            return
    pay_chop(terms, position)
    seat = position.owner
    while not position.in_play >> seat & 1:
        seat = (seat + 1) % terms.seats
    position.turn = seat
    position.table = position.declined = position.locked_out = 0


def _might_interrupt(terms: Terms, position: Position, seat: Seat) -> bool:
    shapes = terms.interrupts and terms.interrupts & shapes_beating(terms, position.table)
    while shapes:
        shape = shapes.bit_length() - 1
        shapes ^= 1 << shape
        if position.cards_left[seat] >= (shape // 16 + 1) * (shape % 16 + 1):
            return True
    return False


def _go_out(terms: Terms, position: Position, seat: Seat) -> None:
    position.in_play ^= 1 << seat
    position.places[seat] = _free_place(terms, position, 1, 1)
    before_freezing = position.in_play
    if position.places[seat] == 1:
        position.won_with_three = (
            position.table == THREE_OF_SPADES and terms.three_of_spades_win > 1
        )
        if terms.frozen:
            _freeze(terms, position, seat)
    plays_on = terms.scoring <= RANKED
    if plays_on and position.in_play.bit_count() > 1:
        return
    _place_the_rest(terms, position)
    spared = position.in_play if plays_on and position.in_play != before_freezing else 0
    pay_chop(terms, position)
    pay_result(terms, position, spared, before_freezing)
    position.turn = GAME_OVER


def _freeze(terms: Terms, position: Position, winner: Seat) -> None:
    for step in range(terms.seats - 1, 0, -1):
        seat = (winner + step) % terms.seats
        if not position.has_played >> seat & 1:
            position.frozen |= 1 << seat
            if position.in_play >> seat & 1:
                position.in_play ^= 1 << seat
                position.places[seat] = _free_place(terms, position, terms.seats, -1)


def _place_the_rest(terms: Terms, position: Position) -> None:
    """Fewest cards first, ties to the nearest after the winner."""
    winner = 0
    while position.places[winner] != 1:
        winner += 1
    for _ in range(position.in_play.bit_count()):
        best = -1
        for step in range(1, terms.seats):
            seat = (winner + step) % terms.seats
            if not position.places[seat] and (
                best < 0 or position.cards_left[seat] < position.cards_left[best]
            ):
                best = seat
        position.places[best] = _free_place(terms, position, 1, 1)


def _free_place(terms: Terms, position: Position, place: int, step: int) -> int:
    taken = 0
    for seat in range(terms.seats):
        taken |= 1 << position.places[seat]
    while taken >> place & 1:
        place += step
    return place
