"""A game's entry in the log, and the seal that ties its record to that entry."""

import hashlib
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple, NotRequired, TypedDict

import rfc8785

from games.engine.flaws import Flaw
from games.engine.notation import Json
from games.proof import endorsements, tree
from games.proof.checkpoints import Checkpoint, hash_text, read_hash
from games.proof.notes import Key, Malformed, Note
from tienlen_service.plumbing.messages import Message

_SEALED_FIELDS = ("head", "result", "clock")
_ENTRY = re.compile(rb"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}) [0-9a-f]{64}\n")


class SealJson(TypedDict):
    key: str
    index: int
    proof: list[str]
    checkpoint: str
    endorsements: NotRequired[list[str]]


class Seal(NamedTuple):
    key: Key
    position: int
    entry: bytes
    checkpoint: Checkpoint
    endorsements: object = None


def digest_of(record: Json) -> str:
    """`head` stands for the header, and so the seeds, and for every move."""
    sealed = {field: record[field] for field in _SEALED_FIELDS}
    return hashlib.sha256(rfc8785.dumps(sealed)).hexdigest()


def entry_text(game: object, digest: str) -> bytes:
    return f"{game} {digest}\n".encode()


def game_in(entry: bytes) -> str | None:
    """None unless it has an entry's one spelling: another could hide a game's second entry."""
    found = _ENTRY.fullmatch(entry)
    return found[1].decode() if found else None


def seal_json(
    key: str, index: int, proof: Sequence[bytes], checkpoint: str, endorsed: Sequence[str] = ()
) -> SealJson:
    hashes = [hash_text(hash) for hash in proof]
    seal: SealJson = {"key": key, "index": index, "proof": hashes, "checkpoint": checkpoint}
    if endorsed:
        seal["endorsements"] = list(endorsed)
    return seal


def check_seal(record: Json, keys: Collection[Key] = ()) -> Seal | None:
    """For a record that `verify` has passed. Given keys, one or a successor must seal it."""
    if record.get("seal") is None:
        if keys:
            raise Flaw("seal", Message("The record has no seal, so anyone could have written it."))
        return None
    seal, note, proof = _read(record)
    if keys and seal.key not in endorsements.follow(keys, seal.endorsements):
        why = Message("The record is sealed by another key: {key}.", key=seal.key)
        raise Flaw("seal", why)
    if not note.signer([seal.key]):
        raise Flaw("seal", Message("The seal's checkpoint was not signed by the seal's key."))
    _, size, root = seal.checkpoint
    if not tree.includes(root, size, seal.position, seal.entry, proof):
        why = Message(
            "The seal is not this record's. Its header, moves, result or clock, or the seal "
            "itself, was changed after it was sealed."
        )
        raise Flaw("seal", why)
    return seal


def _read(record: Json) -> tuple[Seal, Note, list[bytes]]:
    match record["seal"]:
        case {
            "key": str(key),
            "index": int(index) | float(index),
            "proof": list(proof),
            "checkpoint": str(checkpoint),
        } if not isinstance(index, bool) and index % 1 == 0:
            try:
                entry = entry_text(record["header"]["game"], digest_of(record))
                note = Note.read(checkpoint)
                endorsed = record["seal"].get("endorsements")
                seal = Seal(Key.read(key), int(index), entry, Checkpoint.read(note), endorsed)
                return seal, note, [read_hash(hash) for hash in proof]
            except Malformed:
                if "—" not in checkpoint and not checkpoint.isascii():
                    why = Message(
                        "The dash in the seal's checkpoint is garbled. An editor has probably "
                        "saved the file in another encoding: download the record again."
                    )
                    raise Flaw("seal", why) from None
            except (KeyError, rfc8785.CanonicalizationError, UnicodeError):
                pass
    why = Message("The seal, or the head or clock that it covers, is incomplete or garbled.")
    raise Flaw("seal", why)
