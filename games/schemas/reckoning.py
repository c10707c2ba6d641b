"""What a game cost, and what resigning it would."""

from typing import Annotated

from games.services.debts import Debt
from tienlen_service.plumbing.http.answers import Output, about


class Reckoning(Output):
    debts: list[Debt]


class Resignation(Output):
    """What resigning now would cost."""

    place: int
    ends_game: bool
    debts: list[Debt]
    may_rise: Annotated[bool, about("By a cover, or by a finish on the three of spades.")]
