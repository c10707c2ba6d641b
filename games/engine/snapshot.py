"""A state as stored JSON. Databases keep this form, so a later release must go on reading it."""

from games.engine.combinations import combination_of
from games.engine.notation import Json
from games.engine.rules import Rules
from games.engine.state import NO_MARKS, Chop, Marks, Payment, Peek, Result, State, Table


def to_snapshot(state: State) -> Json:
    """All but the rules, which a game stores once.

    What the first release did not store is left out at its default, so that a game gives the same
    snapshot under every release.
    """
    table, result = state.table, state.result
    data: Json = {
        "hands": list(state.hands),
        "seat_states": list(state.seat_states),
        "places": list(state.places),
        "turn": state.turn,
        "must_open_with_lowest": state.must_open_with_lowest,
        "table": table and [table.seat, table.play.cards],
        "declined": sorted(state.declined),
        "locked_out": sorted(state.locked_out),
        "has_played": sorted(state.has_played),
        "trick": state.trick,
        "move_count": state.move_count,
        "peeks": [list(peek) for peek in state.peeks],
        "chops": [list(chop) for chop in state.chops],
        "result": result
        and [result.instant_win, [_stored(payment) for payment in result.payments]],
    }
    if state.marks != NO_MARKS:
        data["marks"] = list(state.marks)
    return data


def from_snapshot(data: Json, rules: Rules) -> State:
    places = tuple(data["places"])
    table = result = None
    if data["table"] and (play := combination_of(data["table"][1], rules)):
        table = Table(data["table"][0], play)
    if data["result"]:
        instant_win, payments = data["result"]
        result = Result(places, instant_win, tuple(Payment(*payment) for payment in payments))
    return State(
        rules=rules,
        hands=tuple(data["hands"]),
        seat_states=tuple(data["seat_states"]),
        places=places,
        turn=data["turn"],
        must_open_with_lowest=data["must_open_with_lowest"],
        table=table,
        declined=frozenset(data["declined"]),
        locked_out=frozenset(data["locked_out"]),
        has_played=frozenset(data["has_played"]),
        trick=data["trick"],
        move_count=data["move_count"],
        peeks=tuple(Peek(*peek) for peek in data["peeks"]),
        chops=tuple(Chop(*chop) for chop in data["chops"]),
        result=result,
        marks=Marks(*data.get("marks", ())),
    )


def _stored(payment: Payment) -> list[object]:
    return list(payment[:-1] if payment.covered is None else payment)
