"""A push service on loopback, with the browsers behind it.

It follows RFC 8291 and RFC 8292 by itself, and shares no library for them with the service.
"""

import json
import re
import secrets
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.receiver import Receiver

P256 = ec.SECP256R1()


def encoded(data: bytes) -> str:
    return urlsafe_b64encode(data).rstrip(b"=").decode()


def decoded(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")


class Device:
    """One browser's subscription, and the messages that have reached it."""

    def __init__(self, endpoint: str, server_key: str) -> None:
        self.server_key = server_key
        self.messages: list[dict[str, str]] = []
        self.key, self.auth = ec.generate_private_key(P256), secrets.token_bytes(16)
        keys = {"p256dh": encoded(self.public), "auth": encoded(self.auth)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}

    @property
    def public(self) -> bytes:
        return self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    def decrypt(self, body: bytes) -> bytes:
        salt, record_size, sender, record = body[:16], body[16:20], body[21:86], body[86:]
        assert body[20] == len(sender)
        assert len(record) <= int.from_bytes(record_size)
        shared = self.key.exchange(ec.ECDH(), _public_key(sender))
        secret = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.public + sender)
        material = secret.derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return padded[:-1]


class PushService(Receiver):
    def __init__(self) -> None:
        super().__init__()
        self.origin, self.status = f"http://127.0.0.1:{self.server_port}", 201
        self.devices: dict[str, Device] = {}
        self.contacts: list[str] = []
        self.now = time.time

    def new_device(self, server_key: str) -> Device:
        path = f"/{secrets.token_hex(8)}"
        self.devices[path] = Device(self.origin + path, server_key)
        return self.devices[path]

    def answer(self, path: str, headers: dict[str, str], body: bytes) -> int:
        device = self.devices.get(path)
        if device is None:
            return 410
        ((token, key),) = re.findall(r"^vapid t=(\S+), ?k=(\S+)$", headers["authorization"])
        if key != device.server_key:
            return 403
        self._check_token(token, key)
        assert headers["content-encoding"] == "aes128gcm"
        assert int(headers["ttl"]) > 0
        assert re.fullmatch(r"[\w-]{1,32}", headers["topic"])
        assert len(body) <= 4096
        if self.status == 201:
            device.messages.append(json.loads(device.decrypt(body)))
        return self.status

    def _check_token(self, token: str, key: str) -> None:
        header, payload, signature = map(decoded, token.split("."))
        r, s = int.from_bytes(signature[:32]), int.from_bytes(signature[32:])
        signed = token.rpartition(".")[0].encode()
        _public_key(decoded(key)).verify(encode_dss_signature(r, s), signed, ec.ECDSA(SHA256()))
        claims = json.loads(payload)
        assert json.loads(header)["alg"] == "ES256"
        assert claims["aud"] == self.origin
        assert 0 < claims["exp"] - self.now() <= 86400
        assert re.fullmatch(r"mailto:\S+@\S+|https://\S+", claims["sub"])
        self.contacts.append(claims["sub"])


def _public_key(point: bytes) -> ec.EllipticCurvePublicKey:
    return ec.EllipticCurvePublicKey.from_encoded_point(P256, point)
