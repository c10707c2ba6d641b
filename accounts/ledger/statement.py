"""The ledger as one player sees it."""

import calendar
import csv
import io
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from accounts.ledger.models import Transfer
from accounts.models import Player
from tienlen_service.plumbing.clock import rfc3339
from tienlen_service.plumbing.db.keysets import batches

_MONTHS = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:], "sept"])
# Names such as 007, 3-4, 1e5, May 5, 3 pm and True, which a spreadsheet would turn into values.
_LIKE_A_VALUE = re.compile(
    rf"[\d .-]+(e-?\d+| [ap]m?)?|(?=.*\d)[\d .-]*({_MONTHS})[\d .-]*|true|false", re.IGNORECASE
)


class Entry(NamedTuple):
    """One side of a transfer. The fields are the CSV's columns, in order."""

    id: int
    at: str
    kind: str
    amount: int
    balance: int | None
    held: int | None
    game: UUID | None
    payment: int | None
    counterparty: UUID | None
    reason: str
    tournament: UUID | None


def transfers_of(
    player_id: UUID,
    *,
    game: UUID | None = None,
    since: datetime | None = None,
    until: datetime | None = None,
    holds: bool = True,
) -> list[QuerySet[Transfer]]:
    """What the player paid and received, to be merged by id. `until` is exclusive."""
    given = {"game": game, "at__gte": since, "at__lt": until}
    transfers = Transfer.objects.filter(**{name: value for name, value in given.items() if value})
    if not holds:
        transfers = transfers.exclude(kind__in=[Transfer.Kind.HOLD, Transfer.Kind.RELEASE])
    return [transfers.filter(payer_id=player_id), transfers.filter(payee_id=player_id)]


def entry_of(t: Transfer, player_id: UUID) -> Entry:
    if t.payer_id == player_id:
        amount, balance, held, other = -t.amount, t.payer_balance, t.payer_held, t.payee_id
    else:
        amount, balance, held, other = t.amount, t.payee_balance, t.payee_held, t.payer_id
    about = t.game, t.payment, other, t.reason, t.tournament
    return Entry(t.pk, rfc3339(t.at), t.kind, amount, balance, held, *about)


def entries_json(transfers: Sequence[Transfer], player_id: UUID) -> list[dict[str, Any]]:
    entries = [entry_of(transfer, player_id) for transfer in transfers]
    others = Player.objects.filter(id__in={e.counterparty for e in entries if e.counterparty})
    shown: dict[UUID | None, dict[str, Any]] = {
        id: {"id": id, "username": name} | ({"program": True} if program else {})
        for id, name, program in others.values_list("id", "username", "program")
    }
    return [entry._asdict() | {"counterparty": shown.get(entry.counterparty)} for entry in entries]


def csv_chunks(sources: Sequence[QuerySet[Transfer]], player_id: UUID) -> Iterator[str]:
    # Programs read the first ten columns by position, so the last is there only when it is used.
    entered = any(source.filter(tournament__isnull=False).exists() for source in sources)
    columns = Entry._fields if entered else Entry._fields[:-1]
    # Without the byte-order mark, Excel reads UTF-8 in a local code page.
    yield "\ufeff" + ",".join(columns) + "\r\n"
    for transfers in batches(sources, ["id"], 500):
        out = io.StringIO()
        writer = csv.writer(out)
        for entry in entries_json(transfers, player_id):
            other = entry["counterparty"]
            entry["counterparty"] = other and as_text(other["username"] or str(other["id"]))
            entry["reason"] = as_text(entry["reason"])
            writer.writerow(entry[name] for name in columns)
        yield out.getvalue()


def as_text(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    risky = text.lstrip().startswith(tuple("=+-@＝＋－＠")) or text.startswith(("\t", "\r", "\n"))
    return f"'{text}" if risky else text


def as_name(name: str) -> str:
    """A player's name as a cell that stays text."""
    return f"'{name}" if _LIKE_A_VALUE.fullmatch(name) else as_text(name)
