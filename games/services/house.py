"""Limits on playing bots for a stake. The house, which has unlimited chips, pays their losses."""

from datetime import timedelta
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet, Sum

from accounts.ledger.models import Transfer
from accounts.models import Player
from games.engine.incentives import option_that_rewards_losing
from games.engine.payments import most_at_risk
from games.engine.rules import Rules
from games.models import Seat
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, invalid, new_code

MAX_STAKE = 100
MAX_HOLD = 1000
MAX_WINNINGS = 2000
WINNINGS_PERIOD = timedelta(hours=24)

HOUSE_LIMIT = new_code("house_limit", 409)


def check_terms(rules: Rules, players: int, stake: int) -> None:
    """For a table with a bot."""
    if stake and (option := option_that_rewards_losing(rules, players)):
        why = say(
            "this lets a worse place pay better, so bots play by these rules only for no stake."
        )
        raise invalid(["options", option], why, option=option)
    if stake > (most := min(MAX_STAKE, MAX_HOLD // max(1, most_at_risk(rules, players)))):
        raise invalid(
            "stake",
            say(
                "With a bot at the table, a seat risks at most {hold:,} chips, "
                "and the stake under these rules is at most {most}.",
                hold=MAX_HOLD,
                most=most,
            ),
        )


def check_winnings(player: Player) -> None:
    """Before a locked player comes to sit with a bot for a stake."""
    if _winnings(player.id) + _holds_with_bots(player.id) >= MAX_WINNINGS:
        raise Problem(
            HOUSE_LIMIT,
            say(
                "{name} has reached the limit of {most:,} chips won from bots in 24 hours, "
                "counting those set aside at unfinished tables with bots. "
                "Play people, or for no stake.",
                name=player.username,
                most=MAX_WINNINGS,
            ),
        )


def _winnings(player_id: UUID) -> int:
    won = _recent_payments(Transfer.objects.filter(payee=player_id), house="payer")
    lost = _recent_payments(Transfer.objects.filter(payer=player_id), house="payee")
    return won - lost


def _recent_payments(transfers: QuerySet[Transfer], *, house: str) -> int:
    """The total of those for games, with the house on the side that is named."""
    # A player's transfers are indexed by id, so this bound keeps the older ones from being read.
    earlier = transfers.filter(at__lte=clock.now() - WINNINGS_PERIOD).order_by("-id")
    recent = transfers.filter(id__gt=earlier.values_list("id", flat=True).first() or 0)
    payments = recent.filter(kind=Transfer.Kind.PAYMENT, game__isnull=False, **{house: None})
    return int(payments.aggregate(total=Sum("amount", default=0))["total"])


def _holds_with_bots(player_id: UUID) -> int:
    bots = Seat.objects.filter(game=OuterRef("game")).exclude(bot="")
    seats = Seat.objects.filter(Exists(bots), player=player_id, unfinished=True, joined=True)
    return int(seats.aggregate(total=Sum("game__hold", default=0))["total"])
