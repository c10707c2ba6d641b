"""A token's `max_hold`: the most chips that it may put on hold in 24 hours.

The ledger counts every hold here, so that no route can forget to. A call with no such limit runs
no statement for it.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from uuid import UUID

from django.db.models import Sum

from accounts.models import Player, Token
from accounts.services.credentials import Credential
from accounts.services.locks import locked_players
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, new_code

PERIOD = timedelta(hours=24)
OVER_TOKEN_LIMIT = new_code("over_token_limit", 403)

_limited = ContextVar[Token | None]("limited", default=None)


@contextmanager
def applied(token: Token) -> Iterator[None]:
    """In this block and thread, its player's holds count against this token."""
    outer = _limited.set(token)
    try:
        yield
    finally:
        _limited.reset(outer)


def count_hold(player: Player, amount: int, *, game: UUID | None) -> None:
    """The player must be locked. A fee has no game."""
    token = _limited.get()
    if token is None or token.max_hold is None or token.player_id != player.id:
        return
    Credential(token.player, token_id=token.id).check(player)
    recent = token.holds.filter(at__gt=clock.now() - PERIOD)
    left = token.max_hold - recent.aggregate(total=Sum("amount", default=0))["total"]
    if amount > left:
        raise Problem(
            OVER_TOKEN_LIMIT,
            say(
                "This puts {amount:,} chips on hold. This token may put {most:,} on hold in "
                "24 hours, and has {left:,} of them left.",
                amount=amount,
                most=token.max_hold,
                left=max(0, left),
            ),
        )
    token.holds.create(amount=amount, game=game)


def count_game(game: UUID, hold: int, seated: Iterable[Player]) -> None:
    """Before a move or an order: a token can lose a hold that it did not make, so that counts."""
    token = _limited.get()
    if token is None or not hold or token.holds.filter(game=game).exists():
        return
    # All at once, as the move may settle the game.
    with locked_players(player.id for player in seated) as locked:
        count_hold(locked[token.player_id], hold, game=game)
