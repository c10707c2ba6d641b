"""A sheet in answers, in an export and as CSV."""

from typing import Annotated
from uuid import UUID

import msgspec

from accounts.ledger.statement import as_name
from accounts.schemas.players import Player
from games.engine.notation import Json, PaymentJson, RulesJson, payment_json
from games.engine.options import stored_rules
from games.engine.rulesets import house_rules
from games.engine.state import Payment
from games.services.debts import Debt
from games.sheets import models
from games.sheets.descriptions import Description
from games.sheets.settling import settle
from tienlen_service.plumbing.http.answers import Output, Time, about
from tienlen_service.plumbing.spreadsheets import csv_file


class SheetPlayer(Output):
    seat: int
    name: Annotated[str | None, about("As typed, or the member's username.")]
    player: Annotated[Player | None, about("For a member of the club.")]
    disowned: Annotated[bool, about("If any member has, the sheet is not in the standings.")]


class Hand(Description, kw_only=True):
    id: UUID
    number: int
    at: Time
    struck: bool
    payments: list[PaymentJson]
    debts: Annotated[list[Debt], about("The payments with their reasons.")]


class Settlement(Output):
    payer: int = msgspec.field(name="from")
    to: int
    stakes: int
    amount: int


class SheetSummary(Output):
    id: UUID
    version: int
    created_at: Time
    keeper: Player
    club: UUID | None
    ruleset: str
    stake: int
    players: list[SheetPlayer]


class Sheet(SheetSummary):
    rules: RulesJson
    house_rules: Annotated[Json, about("The options that differ from the rule set.")]
    hands: list[Hand]
    totals: Annotated[list[int], about("Stakes by seat, without the hands that are struck out.")]
    settle: Annotated[list[Settlement], about("Payments that square the totals.")]
    writable: Annotated[bool, about("Whether I may write on it.")] = False
    invite_code: Annotated[str | None, about("For the keeper, unless it is a club's.")] = None
    invite_url: str | None = None


def hand_of(row: models.Hand) -> Hand:
    debts = msgspec.convert(row.debts, list[Debt])
    return Hand.of(
        row,
        **msgspec.structs.asdict(msgspec.convert(row.described, Description)),
        struck=row.struck_at is not None,
        payments=[_payment(debt) for debt in debts if debt.stakes],
        debts=debts,
    )


def _payment(debt: Debt) -> PaymentJson:
    assert debt.to is not None
    payment = Payment(debt.payer, debt.to, debt.stakes, debt.reason, debt.covered)
    return payment_json(payment, debt.amount // debt.stakes)


def summary_of(row: models.Sheet) -> SheetSummary:
    return SheetSummary.of(
        row, keeper=Player.of(row.keeper), players=[_player(seat) for seat in row.seats.all()]
    )


def _player(seat: models.Seat) -> SheetPlayer:
    member = Player.of(seat.player) if seat.player else None
    return SheetPlayer(seat.number, member.username if member else seat.name, member, seat.disowned)


def sheet_of(row: models.Sheet) -> Sheet:
    """As any of its readers may see it."""
    summary, hands, rules = summary_of(row), list(row.hands.all()), stored_rules(row.rules)
    standing = [hand for hand in hands if not hand.struck_at]
    totals = [sum(hand.stakes_won(each.seat) for hand in standing) for each in summary.players]
    return Sheet(
        **msgspec.structs.asdict(summary),
        rules=rules.as_options(),
        house_rules=house_rules(row.ruleset, rules),
        hands=[hand_of(hand) for hand in hands],
        totals=totals,
        settle=[Settlement(*each, each[2] * row.stake) for each in settle(totals)],
    )


def as_csv(sheet: models.Sheet) -> str:
    """A row for each player in each hand. A hand that is struck out has 0 stakes."""
    seats, lines = list(sheet.seats.select_related("player")), []
    for row in sheet.hands.all():
        hand = hand_of(row)
        for seat, place in zip(seats, hand.places, strict=True):
            stakes = 0 if hand.struck else row.stakes_won(seat.number)
            who = seat.number, as_name(str(seat))
            lines.append(
                [hand.number, hand.at, int(hand.struck), *who, place, stakes, stakes * sheet.stake]
            )
    return csv_file(["hand", "at", "struck", "seat", "player", "place", "stakes", "amount"], lines)
