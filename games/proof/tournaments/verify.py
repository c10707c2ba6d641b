"""Checks a tournament's record with no trust in the server that wrote it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, cast

import msgspec
import rfc8785

from games.engine.flaws import Flaw, bad_field, newer_format
from games.engine.notation import Json
from games.engine.state import Result
from games.engine.verify import verify
from games.proof.endorsements import follow
from games.proof.kept import Checklist, Kept
from games.proof.notes import Key, Malformed, Note
from games.proof.seals import check_seal
from games.proof.tournaments import records, replay
from games.proof.tournaments.records import TournamentSummaryJson
from games.proof.tournaments.replay import Played
from games.proof.tournaments.standings import Score
from tienlen_service.plumbing import strict_json
from tienlen_service.plumbing.messages import Message

LARGEST_FILE = 1 << 30
_NOTHING_KEPT = Kept()


class Verified(NamedTuple):
    summary: TournamentSummaryJson
    key: Key
    confirmed: list[str]
    """A sentence for each thing that the player kept."""


def is_tournament(record: Any) -> bool:
    return isinstance(record, dict) and str(record.get("format")).startswith(records.PREFIX)


def read_large(data: bytes) -> Json:
    """A record in UTF-8, with its games still unparsed, as they would fill the memory."""
    try:
        games = msgspec.json.decode(data, type=dict[str, msgspec.Raw])["games"]
        start = data.find(games)
        record: Json = strict_json.loads(data[:start] + b"[]" + data[start + len(games) :])
        return record | {"games": msgspec.json.decode(games, type=list[msgspec.Raw])}
    except (KeyError, ValueError, RecursionError, msgspec.DecodeError):
        why = Message("A large tournament's record must be whole, and JSON in UTF-8.")
        raise Flaw("not_a_record", why) from None


def verify_tournament(record: Json, kept: Kept = _NOTHING_KEPT) -> Verified:
    """Raises `Flaw`, and nothing else, unless the record is valid."""
    summary = _summary(record)
    if not isinstance(record.get("games"), list):
        raise bad_field("games")
    commitments = [summary["commitment"], *(r["commitment"] for r in summary.get("renewals", ()))]
    is_its_own = kept.commitment in commitments
    checklist = Checklist(kept._replace(commitment=None) if is_its_own else kept)
    if is_its_own:
        said = "The tournament was drawn under your commitment."
        if len(commitments) > 1:
            said += " That holds only for as long as its seed did: see the renewals above."
        checklist.confirmed.append(said)
    replay.Replay(summary, _games(record["games"], checklist)).run()
    key = _signer(summary, kept.keys)
    if checklist.unmet.commitment:
        why = Message("Neither the tournament nor any of its games has your commitment.")
        raise Flaw("commitment", why)
    if checklist.unmet.head or checklist.unmet.receipts:
        raise Flaw("head", Message("None of the tournament's games has your head or receipt."))
    return Verified(summary, key, checklist.confirmed)


def check_summary(record: Any) -> TournamentSummaryJson:
    """For a record without its games: the signature, and that the prizes follow the standings."""
    summary = _summary(record)
    rows = {row["entry"]: row for row in summary["standings"]}
    replay.expect("result", "standings", sorted(rows), records.entries_in(summary))
    scores = {
        entry: Score(row["stakes"], row["games"], row["wins"], withdrawn=row["withdrawn"])
        for entry, row in rows.items()
    }
    replay.check_end(summary, scores, {entry: row["player_id"] for entry, row in rows.items()})
    _signer(summary, ())
    return summary


def payments_of(record: TournamentSummaryJson, player_id: str) -> dict[str, int]:
    """What the player's ledger must show for it, by `reason`."""
    amounts = {
        "entry_fee": -record["terms"]["entry_fee"] * records.payers(record).count(player_id),
        "prize": sum(p["amount"] for p in record["prizes"] if p["player_id"] == player_id),
    }
    return {reason: amount for reason, amount in amounts.items() if amount}


def _summary(record: Any) -> TournamentSummaryJson:
    if not is_tournament(record):
        raise bad_field("format")
    if record["format"] not in (records.FIRST_FORMAT, records.FORMAT):
        raise newer_format(record["format"], records.FORMAT)
    try:
        msgspec.convert(record, TournamentSummaryJson)
        records.signed_lines(record)
        rfc8785.dumps(record["id"])
    except (msgspec.ValidationError, rfc8785.CanonicalizationError, UnicodeError) as error:
        why = Message("The record is not of the form that a tournament's has: {why}.", why=error)
        raise Flaw("bad_field", why) from None
    if ("renewals" in record) != (record["format"] == records.FORMAT):
        raise bad_field("renewals")
    if records.needs_second_format(record) and record["format"] == records.FIRST_FORMAT:
        raise bad_field("format")
    # Not the converted copy, which would hide an added field from the hashes.
    summary = cast(TournamentSummaryJson, record)
    replay.check_start(summary)
    return summary


def _signer(record: TournamentSummaryJson, keys: Sequence[Key]) -> Key:
    try:
        key, note = Key.read(record["signature"]["key"]), Note.read(record["signature"]["note"])
    except Malformed:
        raise Flaw("seal", Message("The tournament's signature is garbled.")) from None
    if keys and key not in follow(keys, record.get("endorsements")):
        raise Flaw("seal", Message("The record is sealed by another key: {key}.", key=key))
    if not note.signer([key]) or note.lines != records.signed_lines(record):
        raise Flaw("seal", Message("The tournament's record was changed after it was signed."))
    return key


def _games(games: list[Any], checklist: Checklist) -> Iterator[Played]:
    """Verifies each game as the replay asks for it, and holds it to what a player kept."""
    for index, game in enumerate(games):
        try:
            is_raw = isinstance(game, msgspec.Raw)
            yield _played(strict_json.loads(bytes(game)) if is_raw else game, checklist)
        except strict_json.NotJson:
            raise bad_field(f"games[{index}]") from None
        except Flaw as flaw:
            why = Message("{name}: {why}", name=f"games[{index}]", why=flaw.detail)
            raise Flaw("bad_field" if flaw.code == "not_a_record" else flaw.code, why) from None


def _played(game: Any, checklist: Checklist) -> Played:
    state, hashes, _ = verify(game)
    seal = check_seal(game, checklist.kept.keys)
    if seal is None:
        raise Flaw("seal", Message("The record has no seal, so anyone could have written it."))
    checklist.tick(game, hashes, seal)
    resigned = {move["seat"]: move["by"] for move in game["moves"] if move["action"] == "resign"}
    result = cast(Result, state.result)
    return Played(game["header"], game["server_seed"], game["clock"], state.rules, result, resigned)
