"""Checks an exported ledger: its running balances, and each payment against its game's record."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from games.engine.notation import Json
from games.proof.notes import Malformed


class Entry(NamedTuple):
    id: int
    at: str
    kind: str
    amount: int
    balance: int
    held: int
    game: str
    payment: int | None
    reason: str
    tournament: str


class Due(NamedTuple):
    """A payment as one player's ledger should show it."""

    amount: int
    reason: str

    def __str__(self) -> str:
        return f"{self.amount:+,} ({self.reason})"


class Statement:
    """Give it the records with `expect`, and then the ledger with `faults`."""

    def __init__(self, player: str) -> None:
        self.player = player
        self.is_read = False
        self.chips = (0, 0)
        """Free and held."""
        self.entries = self.payments = self.won = 0
        self.unexplained: list[Entry] = []
        """Grants and adjustments: the service's own acts, which no record calls for."""
        self.holds: Counter[str] = Counter()
        """Chips still held, by game or tournament."""
        self._due: dict[tuple[str, int | str | None], Due] = {}
        """By game and the payment's index, or by tournament and reason."""
        self._recorded: set[str] = set()
        self._excused: set[str] = set()

    def expect(self, record: Json) -> bool:
        """Takes a verified record. False if the player has no seat in it."""
        game = record["header"]["game"]
        players = [seat.get("player_id") for seat in record["header"]["seats"]]
        self._recorded.add(game)
        for index, payment in enumerate(record["result"]["payments"]):
            for side, sign in (("from", -1), ("to", 1)):
                if payment["amount"] and players[int(payment[side])] == self.player:
                    self._due[game, index] = Due(sign * int(payment["amount"]), payment["reason"])
        return self.player in players

    def expect_tournament(self, id: str, payments: dict[str, int]) -> None:
        """The player's fee and prize in a verified tournament, by reason."""
        self._recorded.add(id)
        self._due |= {(id, reason): Due(amount, reason) for reason, amount in payments.items()}

    def excuse(self, game: str) -> None:
        """Its record has been named as wrong, so its payments need not be as well."""
        self._excused.add(game)

    def faults(self, ledger: bytes) -> Iterator[str]:
        last = None
        for entry in _entries(ledger):
            if last and entry.id <= last.id:
                yield f"entry {entry.id} is repeated, or out of order"
            yield from self._add_up(entry)
            if entry.kind in ("hold", "release"):
                self.holds[entry.game or entry.tournament] -= entry.amount
            elif entry.kind == "payment":
                yield from self._match_payment(entry)
            else:
                self.unexplained.append(entry)
            last = entry
        self.is_read = True
        for (game, index), due in self._due.items():
            of = (
                f"the {index} of tournament"
                if isinstance(index, str)
                else f"payment {index} of game"
            )
            yield f"it lacks {of} {game}, which the record gives as {due}"
        for game, chips in self.holds.items():
            if chips < 0 or (chips and game in self._recorded):
                yield f"the holds and releases of game {game} differ by {abs(chips):,} chips"

    def _add_up(self, entry: Entry) -> Iterator[str]:
        balance, held = self.chips
        balance += entry.amount
        held -= entry.amount if entry.kind in ("hold", "release") else 0
        if (entry.balance, entry.held) != (balance, held):
            yield (
                f"entry {entry.id} leaves {entry.balance:,} free and {entry.held:,} held chips, "
                f"but should leave {balance:,} and {held:,}"
            )
        self.chips = (entry.balance, entry.held)
        self.entries += 1

    def _match_payment(self, entry: Entry) -> Iterator[str]:
        id, which = (
            (entry.tournament, entry.reason) if entry.tournament else (entry.game, entry.payment)
        )
        paid, due = Due(entry.amount, entry.reason), self._due.pop((id, which), None)
        self.payments += 1
        self.won += entry.amount
        if paid == due or id in self._excused:
            return
        where = "tournament" if entry.tournament else "game"
        said = f"entry {entry.id} is a payment of {paid} in {where} {id}"
        if id not in self._recorded:
            yield f"{said}, of which there is no record"
        else:
            yield f"{said}, but the record gives {due or 'no such payment'}"


def _entries(ledger: bytes) -> Iterator[Entry]:
    rows = csv.DictReader(io.TextIOWrapper(io.BytesIO(ledger), "utf-8-sig", newline=""), restval="")
    try:
        for row in rows:
            id, amount, balance, held = (int(row[n]) for n in ("id", "amount", "balance", "held"))
            payment = int(row["payment"]) if row["payment"] else None
            about = (row["game"], payment, row["reason"], row.get("tournament", ""))
            yield Entry(id, row["at"], row["kind"], amount, balance, held, *about)
    except (KeyError, ValueError, csv.Error):
        raise Malformed(f"line {rows.line_num} is not a ledger entry") from None
