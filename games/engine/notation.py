"""The engine's values in the JSON forms that the API, the record and the arena share."""

from typing import Any, TypeAlias

from games.engine.cards import NAMES, names
from games.engine.state import Move, PlayedMove, Result, Seat, Table
from games.engine.view import PublicView, SeatView

Json: TypeAlias = dict[str, Any]


def table_json(table: Table | None) -> Json | None:
    if table is None:
        return None
    return {"seat": table.seat, "cards": names(table.play.cards), "shape": table.play.shape.name}


def result_json(result: Result | None, stake: int) -> Json | None:
    if result is None:
        return None
    return {
        "places": list(result.places),
        "instant_win": result.instant_win,
        "payments": [
            {"from": payer, "to": payee, "stakes": stakes, "amount": stakes * stake, "reason": why}
            for payer, payee, stakes, why in result.payments
        ],
    }


def position_json(view: PublicView, stake: int) -> Json:
    """The part of a game that the rules decide and all can see."""
    return {
        "turn": view.turn,
        "trick": view.trick,
        "table": table_json(view.table),
        "move_count": view.move_count,
        "result": result_json(view.result, stake),
    }


def seat_json(view: PublicView, seat: Seat) -> Json:
    """The part of an entry of a game's `seats` that the rules decide."""
    return {
        "seat": seat,
        "state": view.seat_states[seat],
        "cards_left": view.cards_left[seat],
        "declined": seat in view.declined,
        "locked_out": seat in view.locked_out,
        "place": view.places[seat],
    }


def you_json(view: SeatView) -> Json:
    """The part of a game's `you` that the rules decide."""
    return {
        "seat": view.seat,
        "hand": names(view.hand),
        "legal_plays": [names(cards) for cards in view.legal_plays],
        "can_pass": view.can_pass,
        "peeks_left": view.peeks_left,
        "peeked": [
            {"seat": p.target, "cards": names(p.cards), "move": p.move} for p in view.peeked
        ],
    }


def move_json(move: Move) -> Json:
    """A move as a client submits it."""
    return {"action": move.action, "cards": [NAMES[c] for c in move.cards], "target": move.target}


def played_json(move: PlayedMove) -> Json:
    """The part of a move in the history that the rules decide."""
    return move._asdict() | {"cards": names(move.cards), "shape": move.shape and move.shape.name}
