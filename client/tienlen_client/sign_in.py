"""OAuth's device grant (RFC 8628): the player approves in a browser, and types no password here."""

from dataclasses import dataclass
from typing import Any

from tienlen_client.problems import ApiError

METADATA = "/.well-known/oauth-authorization-server"
_GRANT = "urn:ietf:params:oauth:grant-type:device_code"
_ENDPOINTS = ("device_authorization_endpoint", "token_endpoint")


@dataclass
class DeviceGrant:
    """Show the player `url`, and the `user_code` that they must see there."""

    url: str
    user_code: str
    interval: float
    poll: dict[str, Any]

    @classmethod
    def of(cls, answer: dict[str, Any], client_id: str, token_url: str) -> "DeviceGrant":
        code, url = answer["device_code"], answer["verification_uri_complete"]
        poll = form_request(token_url, grant_type=_GRANT, device_code=code, client_id=client_id)
        return cls(url, answer["user_code"], answer["interval"], poll)

    def is_pending(self, error: ApiError) -> bool:
        if error.code == "slow_down":
            self.interval += 5
        return error.code in ("authorization_pending", "slow_down")


def form_request(url: str, **form: str) -> dict[str, Any]:
    return {"method": "POST", "url": url, "data": form}


def endpoints(metadata: Any, service_url: str) -> list[str]:
    """The device and token URLs, at the address that this client uses, which may not be public."""
    if not (isinstance(metadata, dict) and {*_ENDPOINTS, "issuer"} <= metadata.keys()):
        raise ApiError.not_the_service()
    issuer = metadata["issuer"]
    return [service_url + str(metadata[name]).removeprefix(issuer) for name in _ENDPOINTS]
