"""The engine's values in the JSON forms that the API, the record and the arena share."""

from typing import TYPE_CHECKING, Annotated, Any, NotRequired, TypeAlias, TypedDict

from msgspec import Meta

from games.engine.cards import NAMES, names
from games.engine.customs import would_cover
from games.engine.rules import DEFAULTS, InstantWin, Penalties, Rules
from games.engine.state import Move, Payment, Peek, PlayedMove, Reason, Result, Seat, Table
from games.engine.view import PublicView, SeatView

Json: TypeAlias = dict[str, Any]
CardsJson: TypeAlias = list[Annotated[str, Meta(description="A card, such as `10H`.")]]

if TYPE_CHECKING:
    PenaltiesJson: TypeAlias = dict[str, int]
    RulesJson: TypeAlias = Json
else:
    # Made from the options' own declarations, which a type checker cannot follow.
    PenaltiesJson = TypedDict("PenaltiesJson", Penalties.__annotations__)
    PenaltiesJson.__doc__ = Penalties.__doc__
    _FORMS = Rules.__annotations__ | {
        "three_player_deal": Annotated[int, Meta(description="13 or 17.")],
        "bombs": Annotated[dict[str, list[str]], Meta(description="What each shape beats.")],
        "interrupts": list[str],
        "penalties": PenaltiesJson | None,
    }
    RulesJson = TypedDict("RulesJson", _FORMS | {o: NotRequired[_FORMS[o]] for o in DEFAULTS})
    RulesJson.__doc__ = "A value for every option. One that is left out has its default."

PaymentJson = TypedDict(
    "PaymentJson",
    {
        "from": int,
        "to": int,
        "stakes": int,
        "amount": int,
        "reason": Reason,
        "for": NotRequired[
            Annotated[int, Meta(description="The seat that owed it, if the payer covers.")]
        ],
    },
)
PaymentJson.__doc__ = "Between seats."


class TableJson(TypedDict):
    """The play to beat."""

    seat: int
    cards: CardsJson
    shape: str


class ResultJson(TypedDict):
    places: Annotated[list[int], Meta(description="By seat, from 1.")]
    instant_win: InstantWin | None
    payments: list[PaymentJson]


class PeekedJson(TypedDict):
    seat: int
    cards: CardsJson
    move: int


WouldCoverJson = TypedDict("WouldCoverJson", {"pass": bool, "plays": list[CardsJson]})
WouldCoverJson.__doc__ = "The moves that would put you at risk of paying for the other seats."


def table_json(table: Table | None) -> TableJson | None:
    if table is None:
        return None
    return {"seat": table.seat, "cards": names(table.play.cards), "shape": table.play.shape.name}


def result_json(result: Result | None, stake: int) -> ResultJson | None:
    if result is None:
        return None
    return {
        "places": list(result.places),
        "instant_win": result.instant_win,
        "payments": [payment_json(payment, stake) for payment in result.payments],
    }


def payment_json(payment: Payment, stake: int) -> PaymentJson:
    payer, payee, stakes, why, covered = payment
    json: PaymentJson = {
        "from": payer,
        "to": payee,
        "stakes": stakes,
        "amount": stakes * stake,
        "reason": why,
    }
    if covered is not None:
        json["for"] = covered
    return json


def peeked_json(peek: Peek) -> PeekedJson:
    return {"seat": peek.target, "cards": names(peek.cards), "move": peek.move}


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
    you: Json = {
        "seat": view.seat,
        "hand": names(view.hand),
        "legal_plays": [names(cards) for cards in view.legal_plays],
        "can_pass": view.can_pass,
        "peeks_left": view.peeks_left,
        "peeked": [peeked_json(peek) for peek in view.peeked],
    }
    if view.public.rules.covers:
        passing, plays = would_cover(view)
        you["would_cover"] = {"pass": passing, "plays": [names(cards) for cards in plays]}
    return you


def move_json(move: Move) -> Json:
    """A move as a client submits it."""
    return {"action": move.action, "cards": [NAMES[c] for c in move.cards], "target": move.target}


def played_json(move: PlayedMove) -> Json:
    """The part of a move in the history that the rules decide."""
    return move._asdict() | {"cards": names(move.cards), "shape": move.shape and move.shape.name}
