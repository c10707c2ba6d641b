"""Every movement of chips. Players passed in must be locked, so ids follow commit order."""

import uuid
from datetime import timedelta
from uuid import UUID

from accounts.ledger.models import Transfer
from accounts.models import Player
from accounts.notices.services import feed
from accounts.services import token_limits
from accounts.services.locks import is_locked, locked_player
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

Kind = Transfer.Kind

CHIPS = "chips"
WELCOME_CHIPS = 1000
REFILL_TO = 200
REFILL_EVERY = timedelta(days=1)


def grant_welcome(player: Player) -> None:
    _transfer(Kind.GRANT, f"welcome:{player.id}", WELCOME_CHIPS, None, player, reason="welcome")


def hold(player: Player, *, amount: int, game: UUID, seating: int) -> None:
    """`seating` is a number that tells apart the times that one player joins one table."""
    _transfer(Kind.HOLD, f"hold:{game}:{player.id}:{seating}", amount, player, None, game=game)


def release(player: Player, *, amount: int, game: UUID, seating: int) -> None:
    _transfer(
        Kind.RELEASE, f"release:{game}:{player.id}:{seating}", amount, None, player, game=game
    )


def pay(
    *, payer: Player | None, payee: Player | None, amount: int, game: UUID, index: int, reason: str
) -> None:
    """None is the house, which pays and collects for bots."""
    key = f"payment:{game}:{index}"
    _transfer(Kind.PAYMENT, key, amount, payer, payee, game=game, payment=index, reason=reason)


def hold_fee(player: Player, *, amount: int, tournament: UUID, entry: int | str) -> None:
    _transfer(Kind.HOLD, f"hold:{tournament}:{entry}", amount, player, None, tournament=tournament)


def release_fee(player: Player, *, amount: int, tournament: UUID, entry: int | str) -> None:
    key = f"release:{tournament}:{entry}"
    _transfer(Kind.RELEASE, key, amount, None, player, tournament=tournament)


def pay_fee(player: Player, *, amount: int, tournament: UUID, entry: int | str) -> None:
    """To the house, which pays it all out as prizes in the same transaction."""
    key = f"entry_fee:{tournament}:{entry}"
    _transfer(Kind.PAYMENT, key, amount, player, None, tournament=tournament, reason="entry_fee")


def pay_prize(player: Player, *, amount: int, tournament: UUID, entry: int) -> None:
    key = f"prize:{tournament}:{entry}"
    _transfer(Kind.PAYMENT, key, amount, None, player, tournament=tournament, reason="prize")


def refill(*, player_id: UUID) -> Player:
    with locked_player(player_id) as player:
        now = clock.now()
        lacking = REFILL_TO - player.balance - player.held
        if lacking <= 0:
            raise Problem(
                "refill_unavailable",
                say(
                    "A refill tops your chips up to {refill_to}, and you have that many already.",
                    refill_to=REFILL_TO,
                ),
            )
        if player.refilled_at and now < player.refilled_at + REFILL_EVERY:
            when = clock.rfc3339(player.refilled_at + REFILL_EVERY)
            raise Problem(
                "refill_unavailable",
                say("You get one refill a day. The next is at {when}.", when=when),
                cause="refilled_today",
                at=when,
            )
        player.refilled_at = now
        key = f"refill:{player.id}:{now.date()}"
        _transfer(Kind.GRANT, key, lacking, None, player, reason="refill")
    return player


def adjust(*, player_id: UUID, amount: int, reason: str, game: UUID | None = None) -> Player:
    """An operator's correction: from the house, or to it if `amount` is negative."""
    with locked_player(player_id) as player:
        payer, payee = (None, player) if amount > 0 else (player, None)
        key = f"adjustment:{uuid.uuid4()}"
        _transfer(Kind.ADJUSTMENT, key, abs(amount), payer, payee, reason=reason, game=game)
    return player


def _transfer(
    kind: Kind, key: str, amount: int, payer: Player | None, payee: Player | None, **about: object
) -> None:
    if amount == 0 or not (payer or payee):
        return
    assert all(map(is_locked, filter(None, (payer, payee))))
    transfer = Transfer(kind=kind, key=key, amount=amount, payer=payer, payee=payee, **about)
    if payer:
        if kind == Kind.HOLD:
            token_limits.count_hold(payer, amount, game=transfer.game)
        if payer.balance < amount:
            raise Problem(
                "insufficient_chips",
                say(
                    "This needs {amount:,} free chips, and there are only {balance:,}.",
                    amount=amount,
                    balance=payer.balance,
                ),
            )
        payer.balance -= amount
        payer.held += amount if kind == Kind.HOLD else 0
        transfer.payer_balance, transfer.payer_held = payer.balance, payer.held
    if payee:
        payee.balance += amount
        payee.held -= amount if kind == Kind.RELEASE else 0
        transfer.payee_balance, transfer.payee_held = payee.balance, payee.held
    transfer.save()
    for player in filter(None, (payer, payee)):
        if kind == Kind.ADJUSTMENT or not transfer.game:
            feed.add(player, CHIPS, tournament=transfer.tournament)
