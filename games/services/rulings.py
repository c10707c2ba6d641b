"""Explains why a seat may not play some cards, using the engine's refusals."""

from dataclasses import replace

from games.engine import refusals
from games.engine.cards import Card, cards_in
from games.engine.combinations import combinations_beating
from games.engine.legality import check, check_in_play, legal_plays
from games.engine.refusals import Refusal
from games.engine.state import Move, State


def against(state: State, seat: int, cards: tuple[Card, ...]) -> Refusal | None:
    """With no cards: why the seat has no play at all, if it has none."""
    try:
        check_in_play(state, seat)
        if not cards and legal_plays(state, seat):
            return None
        if not cards and seat == state.turn and seat in state.locked_out:
            return refusals.can_only_chop(state.rules)
        check(state, Move(seat, "play", cards or _nearest_play(state, seat)))
    except Refusal as refusal:
        return refusal
    return None


def _nearest_play(state: State, seat: int) -> tuple[Card, ...]:
    """What a newcomer would try: the lowest cards that beat the table, whatever their suits."""
    hand = state.hands[seat]
    if state.table is None:
        return cards_in(hand)[:1]
    plays = combinations_beating(hand, state.table.play, replace(state.rules, follow_suit=False))
    if not plays:
        raise refusals.nothing_beats()
    return cards_in(min(plays, key=lambda cards: (cards.bit_count(), cards)))
