"""Why each payment is what it is. The page, score sheets and `tienlen verify` all word this."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, TypeAlias

from games.engine import places
from games.engine.cards import THREE_OF_SPADES, CardSet
from games.engine.payments import Debt, Ending, Relief, debts, leftovers, price_of
from games.engine.rules import Cover, Rules
from games.engine.shapes import SINGLE, Combination, Shape
from games.engine.state import Payment, PlayedMove, Seat, State


class Play(NamedTuple):
    seat: Seat
    combination: Combination
    move: int | None = None
    """Its number, in a game that the engine played."""


Chains: TypeAlias = Mapping[int, Sequence[Play]]
"""By the number of a trick with a chop: its plays, from the first one that was chopped."""


class Item(NamedTuple):
    """One part of a price. With no `shape`, it is the whole hand, at a stake a card."""

    cards: CardSet
    shape: Shape | None
    stakes: int
    chopped_by: Play | None = None


class Line(NamedTuple):
    """A debt with its reasons. `owed` is the sum of any `items`, times `times`."""

    payment: Payment
    owed: int
    relief: Relief | None
    times: int
    items: list[Item]
    cover: Cover | None
    """The custom under which the payer covers."""
    resigned: bool
    """Whether the seat that owed it had resigned."""


def reckon(ending: Ending, chains: Chains) -> list[Line]:
    """The lines whose payment is above 0 are exactly the result's payments."""
    all_frozen = ending.seat_states.count("frozen") == len(ending.places) - 1
    cover: Cover = "frozen" if all_frozen else "last_card"
    lines = []
    for debt in debts(ending):
        covered = debt.payment.covered
        debtor = debt.payment.payer if covered is None else covered
        items = _items(debt, debtor, ending, chains)
        why = (None if covered is None else cover), debtor in ending.resigned
        lines.append(Line(debt.payment, debt.owed, debt.relief, debt.times, items, *why))
    return lines


def reckon_game(end: State, history: Sequence[PlayedMove]) -> list[Line]:
    assert end.result is not None
    resigned = frozenset(move.seat for move in history if move.action == "resign")
    conceded = bool(history) and history[-1].action == "resign"
    ending = places.ending_of(end, resigned, conceded, end.result.instant_win)
    return reckon(ending, _chains(history, end.rules))


def cost_of_resigning(state: State, seat: Seat, history: Sequence[PlayedMove]) -> list[Line]:
    """What the seat would owe as things stand, which follows from its hand and the public moves.

    Its place and its cards no longer change, so it does not matter how the others finish. They are
    taken to resign too, and so the payees are right only if the game ends at once.
    """
    for other in (seat, *state.seats_after(seat)):
        if state.in_play(other) and not state.result:
            state = places.resign(state, other)
    ending = places.ending_of(state, frozenset([seat]), conceded=True, instant_win=None)
    lines = reckon(ending, _chains(history, state.rules))
    return [line for line in lines if line.payment.payer == seat]


def _chains(history: Sequence[PlayedMove], rules: Rules) -> Chains:
    chains = {}
    for trick, moves in groupby(history, key=lambda move: move.trick):
        plays = [Play(m.seat, Combination(m.shape, m.cards), m.number) for m in moves if m.shape]
        # Only a bomb beats a bomb, so the chops are the trick's last plays.
        if chops := sum(play.combination.shape in rules.bomb_shapes for play in plays[1:]):
            chains[trick] = plays[-chops - 1 :]
    return chains


def _items(debt: Debt, debtor: Seat, ending: Ending, chains: Chains) -> list[Item]:
    held, rules = ending.hands[debtor], ending.rules
    if debt.chop and rules.penalties:
        return [
            Item(beaten.cards, beaten.shape, price_of(beaten, rules.penalties), bomb)
            for (_, beaten, _), bomb in pairwise(chains[debt.chop.trick])
        ]
    match debt.payment.reason:
        case "leftover":
            return [Item(play.cards, play.shape, stakes) for play, stakes in leftovers(held, rules)]
        case "three_of_spades":
            return [Item(THREE_OF_SPADES, SINGLE, debt.owed)]
        case "cards":
            return [Item(held.cards if held.cards.bit_count() == held.size else 0, None, held.size)]
    return []
