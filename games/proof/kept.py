"""Checks a record against what a player saved earlier: keys, a head, a commitment, receipts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine.flaws import Flaw
from games.engine.notation import Json
from games.proof import endorsements
from games.proof.notes import Key
from games.proof.receipts import Receipt
from games.proof.seals import Seal
from tienlen_service.plumbing.messages import Message


class Kept(NamedTuple):
    keys: Sequence[Key] = ()
    head: str | None = None
    commitment: str | None = None
    receipts: Sequence[Receipt] = ()

    def about(self, record: Json, hashes: Sequence[str]) -> "Kept":
        """The part that belongs to one record among many."""
        header = record["header"]
        return Kept(
            self.keys,
            self.head if self.head in hashes else None,
            self.commitment if self.commitment == header["commitment"] else None,
            [receipt for receipt in self.receipts if receipt.game == header.get("game")],
        )

    def confirm(self, record: Json, hashes: Sequence[str], seal: Seal | None) -> Iterator[str]:
        """A sentence for each thing that a verified record agrees with, or else a `Flaw`."""
        own = self.about(record, hashes)
        if self.head:
            if not own.head:
                why = Message("The head {head} is not in this record's history.", head=self.head)
                raise Flaw("head", why)
            yield f"Your head is the history up to move {hashes.index(self.head)}."
        if self.commitment:
            if not own.commitment:
                why = Message("The game was dealt under another commitment than yours.")
                raise Flaw("commitment", why)
            yield "It was dealt under your commitment."
        if self.receipts and not own.receipts:
            game = self.receipts[0].game
            raise Flaw("head", Message("The receipt is for another game: {game}.", game=game))
        for receipt in own.receipts:
            yield self._confirm_receipt(receipt, hashes, seal)

    def _confirm_receipt(self, receipt: Receipt, hashes: Sequence[str], seal: Seal | None) -> str:
        keys = [*endorsements.follow(self.keys, seal.endorsements), seal.key] if seal else self.keys
        signatures, move = receipt.note.signatures, receipt.move_count
        signed = receipt.note.signer(keys)
        if not signed and any(signature.names(key) for signature in signatures for key in keys):
            raise Flaw("seal", Message("The receipt was changed after it was signed."))
        if not signed and self.keys:
            why = Message(
                "The receipt is signed by another key, {key}. If that is an earlier key of the "
                "service, give it with one more --key.",
                key=signatures[0],
            )
            raise Flaw("seal", why)
        if receipt.head not in hashes[move : move + 1]:
            why = Message(
                "Your receipt shows another history up to move {move}. Keep both files.", move=move
            )
            raise Flaw("head", why)
        unchecked = (
            "" if signed else f" Its signature is unchecked without the key {signatures[0]}."
        )
        return f"Your receipt is the history up to move {move}.{unchecked}"


class Checklist:
    """Looks for what a player kept among many records. `unmet` is what none has had so far."""

    def __init__(self, kept: Kept) -> None:
        self.kept = self.unmet = kept
        self.confirmed: list[str] = []

    def tick(self, record: Json, hashes: Sequence[str], seal: Seal | None) -> None:
        """For a verified record. Raises `Flaw` if it differs from a receipt for its game."""
        own, game = self.kept.about(record, hashes), record["header"].get("game")
        self.unmet = Kept(
            head=None if own.head else self.unmet.head,
            commitment=None if own.commitment else self.unmet.commitment,
            receipts=[receipt for receipt in self.unmet.receipts if receipt not in own.receipts],
        )
        self.confirmed += [f"Game {game}: {said}" for said in own.confirm(record, hashes, seal)]

    def faults(self) -> Iterator[str]:
        if self.unmet.head:
            yield "records: none has your head in its history"
        if self.unmet.commitment:
            yield "records: none was dealt under your commitment"
        for receipt in self.unmet.receipts:
            yield f"records: none is of game {receipt.game}, for which you have a receipt"
