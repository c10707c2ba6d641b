"""A payment with its reasons, as the API gives it and as score sheets store it."""

from typing import Annotated

from msgspec import field

from games.engine import reckoning
from games.engine.cards import names
from games.engine.notation import CardsJson
from games.engine.payments import Relief
from games.engine.rules import Cover
from games.engine.state import Reason
from tienlen_service.plumbing.http.answers import Output, about


class Chopper(Output):
    seat: int
    cards: CardsJson
    shape: Annotated[str, about("Just `bomb` where a score sheet was not told which.")]


class DebtItem(Output):
    """One part of a price."""

    cards: Annotated[CardsJson, about("Empty where a score sheet was not told which.")]
    shape: Annotated[str | None, about("Null for a whole hand, at a stake a card.")]
    stakes: int
    chopped_by: Chopper | None


class Debt(Output, kw_only=True):
    """Those with `stakes` above 0 are the payments, in their order."""

    payer: int = field(name="from")
    to: Annotated[int | None, about("Null in the cost of a resignation that others play on from.")]
    covered: Annotated[int | None, about("The seat that owed it, if `from` covers.")] = field(
        name="for"
    )
    cover: Annotated[Cover | None, about("The custom under which it covers.")]
    reason: Reason
    resigned: Annotated[bool, about("Whether the seat that owed it had resigned.")]
    items: list[DebtItem]
    times: Annotated[int, about("What a finish on the three of spades multiplied the price by.")]
    owed: Annotated[int, about("In stakes: the sum of any `items`, times `times`.")]
    relief: Annotated[Relief | None, about("Why `stakes` is less than `owed`.")]
    stakes: int
    amount: int


def debt_of(line: reckoning.Line, stake: int, *, payee_known: bool = True) -> Debt:
    payment = line.payment
    return Debt.of(
        line,
        payer=payment.payer,
        to=payment.payee if payee_known else None,
        covered=payment.covered,
        reason=payment.reason,
        items=[_item(item) for item in line.items],
        stakes=payment.stakes,
        amount=payment.stakes * stake,
    )


def _item(item: reckoning.Item) -> DebtItem:
    bomb = item.chopped_by
    by = bomb and Chopper(bomb.seat, names(bomb.combination.cards), bomb.combination.shape.name)
    return DebtItem(names(item.cards), item.shape and item.shape.name, item.stakes, by)
