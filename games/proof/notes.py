"""Signed notes with Ed25519, as in c2sp.org/signed-note."""

import hashlib
import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable
from typing import NamedTuple, Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

_ED25519 = b"\x01"
_NAME = r"[^\s+\x00-\x1f\x7f-\x9f\ud800-\udfff]{1,255}"
_SIGNATURE = re.compile(rf"— ({_NAME}) ([A-Za-z0-9+/]{{6,}}={{0,2}})")
_MOST_SIGNATURES = 100


class Malformed(ValueError):
    """A text that is not of the form that it should have. The message says what it lacks."""


class Key(NamedTuple):
    """A public key. As text it is a verifier key, `name+id+base64`."""

    name: str
    public: bytes

    @classmethod
    def read(cls, text: str) -> Self:
        if found := re.fullmatch(rf"({_NAME})\+([0-9a-fA-F]{{8}})\+([A-Za-z0-9+/]{{44}})", text):
            name, id, data = found[1], bytes.fromhex(found[2]), b64decode(found[3])
            if data[:1] == _ED25519 and (key := cls(name, data[1:])).id == id:
                return key
            raise Malformed("the key's id does not fit the rest of it, so it was miscopied")
        raise Malformed("a key is name+id+base64, as /api/v1/keys gives it")

    @property
    def id(self) -> bytes:
        return hashlib.sha256(f"{self.name}\n".encode() + _ED25519 + self.public).digest()[:4]

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{b64encode(_ED25519 + self.public).decode()}"


class Signer:
    def __init__(self, name: str, seed: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(seed)
        self.key = Key(name, self._private.public_key().public_bytes_raw())

    def sign(self, lines: Iterable[object]) -> str:
        text = "".join(f"{line}\n" for line in lines)
        signature = b64encode(self.key.id + self._private.sign(text.encode())).decode()
        return f"{text}\n— {self.key.name} {signature}\n"


class Signature(NamedTuple):
    name: str
    id: bytes
    data: bytes

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}"

    def names(self, key: Key) -> bool:
        return (self.name, self.id) == (key.name, key.id)


class Note(NamedTuple):
    """A parsed note. Its lines are untrusted until `signer` has found a key that signed them."""

    lines: list[str]
    signatures: list[Signature]

    @classmethod
    def read(cls, note: str) -> Self:
        text, gap, ending = note.rpartition("\n\n")
        found = [*map(_SIGNATURE.fullmatch, ending[:-1].split("\n", _MOST_SIGNATURES - 1))]
        signed = [(line[1], line[2]) for line in found if line and len(line[2]) % 4 == 0]
        if not (gap and ending.endswith("\n") and len(signed) == len(found)):
            raise Malformed("it does not end with an empty line and a signature, `— name base64`")
        if re.search(r"[\x00-\x09\x0b-\x1f\ud800-\udfff]", text):
            raise Malformed("it holds control characters")
        decoded = [(name, b64decode(data)) for name, data in signed]
        return cls(text.split("\n"), [Signature(name, raw[:4], raw[4:]) for name, raw in decoded])

    @classmethod
    def read_saved(cls, data: bytes) -> Self:
        """From a file, whose encoding, line ends and outer spaces an editor may have changed."""
        try:
            text = data.decode(json.detect_encoding(data))
        except UnicodeDecodeError:
            raise Malformed("it is not UTF-8 or UTF-16 text") from None
        if re.search(rf"\n[^—\s]{{1,6}} {_NAME} [A-Za-z0-9+/]{{91}}=\s*$", text):
            raise Malformed(
                "the dash before its signature is garbled, probably by an editor or a shell that "
                "saved it in another encoding. Make that line begin with — (U+2014) again"
            )
        return cls.read("".join(f"{line.strip()}\n" for line in text.strip().splitlines()))

    def signer(self, keys: Iterable[Key]) -> Key | None:
        """The first of these keys that has truly signed it."""
        text = "".join(f"{line}\n" for line in self.lines).encode()
        for key in keys:
            for signature in self.signatures:
                if signature.names(key) and _verifies(key, signature.data, text):
                    return key
        return None


def _verifies(key: Key, signature: bytes, text: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(key.public).verify(signature, text)
    except InvalidSignature:
        return False
    return True
