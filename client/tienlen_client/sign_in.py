"""OAuth's device grant (RFC 8628): the player approves in a browser, and types no password here."""

from dataclasses import dataclass
from typing import Any

from tienlen_client.problems import ApiError

METADATA = "/.well-known/oauth-authorization-server"


@dataclass
class DeviceGrant:
    """Show the player `url`, and the `user_code` that they must see there."""

    url: str
    user_code: str
    interval: float
    poll: dict[str, Any]

    @classmethod
    def of(cls, answer: dict[str, Any], client_id: str, token_url: str) -> "DeviceGrant":
        form = {
            "grant_type": "urn:ietf:params:oauth:grant-type:device_code",
            "device_code": answer["device_code"],
            "client_id": client_id,
        }
        poll = form_request(token_url, form)
        return cls(
            answer["verification_uri_complete"], answer["user_code"], answer["interval"], poll
        )

    def is_pending(self, error: ApiError) -> bool:
        if error.code == "slow_down":
            self.interval += 5
        return error.code in ("authorization_pending", "slow_down")


def form_request(url: str, form: dict[str, str]) -> dict[str, Any]:
    return {"method": "POST", "url": url, "data": form, "headers": {}}


def endpoint(metadata: Any, name: str, service_url: str) -> str:
    """At the address by which this client reaches the service, which may not be its public one."""
    if not (isinstance(metadata, dict) and {name, "issuer"} <= metadata.keys()):
        raise ApiError.not_the_service()
    return service_url + str(metadata[name]).removeprefix(metadata["issuer"])
