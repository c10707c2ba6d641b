"""Starting a game and making moves.

>>> from games.engine.cards import card_set, read_cards
>>> from games.engine.rulesets import rules_for
>>> state = start(rules_for("classic"), [card_set(read_cards(h)) for h in ("3S", "4D KH")])
>>> apply(state, Move(0, "play", read_cards("3S"))).result.places
(1, 2)
"""

from collections.abc import Sequence

from games.engine import customs, places
from games.engine.cards import CardSet, card_set
from games.engine.combinations import combination_of
from games.engine.deal import holder_of_lowest
from games.engine.instant_wins import find_instant_win
from games.engine.legality import check, legal_plays
from games.engine.payments import price_of
from games.engine.rules import Rules
from games.engine.shapes import Combination
from games.engine.state import NOBODY, Chop, Move, Peek, PlayedMove, Seat, State, Table


def start(rules: Rules, hands: Sequence[CardSet], opener: Seat | None = None) -> State:
    """With `opener` that seat leads anything; otherwise the lowest card opens.

    After an instant win the state already has its result.
    """
    turn = holder_of_lowest(hands) if opener is None else opener
    state = State(
        rules=rules,
        hands=tuple(hands),
        seat_states=tuple("playing" for _ in hands),
        places=(None,) * len(hands),
        turn=turn,
        must_open_with_lowest=opener is None,
    )
    if instant_win := find_instant_win(state, turn):
        return places.win_instantly(state, *instant_win)
    return state


def apply(state: State, move: Move) -> State:
    """The state after the move. Raises `Refusal` if the move is against the rules."""
    if play := check(state, move):
        return _play(state, move.seat, play)
    if move.action == "pass":
        return _pass(state, move.seat)
    state = state._replace(move_count=state.move_count + 1)
    if move.action == "peek" and move.target is not None:
        peek = Peek(move.seat, move.target, state.hands[move.target], state.move_count)
        return state._replace(peeks=(*state.peeks, peek))
    return _resign(state, move.seat)


def played(before: State, move: Move, after: State) -> PlayedMove:
    """The history's entry for a move that led from `before` to `after`."""
    play = combination_of(card_set(move.cards), before.rules) if move.action == "play" else None
    return PlayedMove(
        number=after.move_count,
        seat=move.seat,
        action=move.action,
        cards=play.cards if play else 0,
        target=move.target if move.action == "peek" else None,
        shape=play.shape if play else None,
        trick=before.trick,
        ends_trick=after.trick > before.trick or after.result is not None,
    )


def timeout_move(state: State, seat: Seat) -> Move:
    """What a seat on turn does when its time is up: pass, or lead its lowest legal single."""
    return Move(seat, "pass") if state.table else Move.play(seat, legal_plays(state, seat)[0])


def _play(state: State, seat: Seat, play: Combination) -> State:
    hands = list(state.hands)
    hands[seat] ^= play.cards
    state = state._replace(
        marks=customs.marks_after_play(state, seat, play.cards),
        hands=tuple(hands),
        table=Table(seat, play),
        declined=NOBODY,
        locked_out=state.locked_out - {seat},
        has_played=state.has_played | {seat},
        must_open_with_lowest=False,
        move_count=state.move_count + 1,
        chops=_chops_after(state, seat, play),
    )
    if not hands[seat]:
        state = places.go_out(state, seat)
    return state if state.result else _move_on(state, seat)


def _pass(state: State, seat: Seat) -> State:
    state = state._replace(
        marks=customs.marks_after_pass(state, seat),
        declined=state.declined | {seat},
        locked_out=state.locked_out | {seat} if state.rules.pass_locks_out else NOBODY,
        move_count=state.move_count + 1,
    )
    return _move_on(state, seat)


def _resign(state: State, seat: Seat) -> State:
    state = places.resign(state, seat)
    if state.turn != seat:
        return state
    if state.table:
        return _move_on(state, seat)
    return state._replace(turn=_leader_from(state, seat), must_open_with_lowest=False)


def _chops_after(state: State, seat: Seat, play: Combination) -> tuple[Chop, ...]:
    table, chops, prices = state.table, state.chops, state.rules.penalties
    if table is None or prices is None or play.shape not in state.rules.bomb_shapes:
        return chops
    pot = price_of(table.play, prices)
    if chops and chops[-1].trick == state.trick:
        pot += chops[-1].pot
        chops = chops[:-1]
    return (*chops, Chop(state.trick, table.seat, seat, pot, not state.hands[table.seat]))


def _move_on(state: State, actor: Seat) -> State:
    """Give the turn to the next seat that may answer the table, or end the trick."""
    table = state.table
    assert table is not None
    for seat in state.seats_after(actor):
        if seat == table.seat or seat in state.declined or not state.in_play(seat):
            continue
        if seat not in state.locked_out or _might_interrupt(state, seat, table.play):
            return state._replace(turn=seat)
    return state._replace(
        turn=_leader_from(state, table.seat),
        table=None,
        declined=NOBODY,
        locked_out=NOBODY,
        trick=state.trick + 1,
    )


def _might_interrupt(state: State, seat: Seat, table: Combination) -> bool:
    """Judged on public facts alone, so that being asked gives nothing away."""
    return any(
        state.hands[seat].bit_count() >= shape.size
        and (shape == table.shape or shape in state.rules.bombs_against(table.target))
        for shape in state.rules.interrupts
    )


def _leader_from(state: State, seat: Seat) -> Seat:
    return next(filter(state.in_play, (seat, *state.seats_after(seat))))
