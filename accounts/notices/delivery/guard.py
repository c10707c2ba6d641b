"""Guards against SSRF: webhooks and push may not reach the operator's own network."""

import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx
from django.conf import settings

from tienlen_service.plumbing.language import say

# All public IPv6 is in the first; the second holds Teredo and 6to4, which wrap IPv4 addresses.
_GLOBAL_UNICAST = ip_network("2000::/3")
_NOT_PUBLIC = [ip_network(cidr) for cidr in ("2001::/23", "2002::/16", "192.0.0.0/24")]


class Refused(Exception):
    """Its message is shown to whoever gave the URL."""


def check_url(text: str) -> httpx.URL:
    """All that can be checked with no name look-up."""
    try:
        url = httpx.URL(text)
        named = url.host and re.fullmatch(rb"[a-zA-Z0-9._:-]+", url.raw_host)
        well_formed = named and url.scheme in ("http", "https") and 0 < _port(url) < 65536
    except (httpx.InvalidURL, ValueError):
        well_formed = False
    if not well_formed or url.userinfo or any(character.isspace() for character in text):
        raise Refused(say("Give an http or https URL, with no user name or password in it."))
    if address := _literal_address(url.host):
        _check_address(address)
    return url


def addresses_for(url: httpx.URL) -> list[str]:
    """What the name resolves to now, all of it checked. Connect to these, not to the name."""
    try:
        addresses = resolve(url.raw_host.decode(), _port(url))
    except (OSError, UnicodeError):
        raise Refused("The host name does not resolve.") from None
    for address in addresses:
        _check_address(ip_address(address))
    return addresses


def resolve(host: str, port: int) -> list[str]:
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


def _port(url: httpx.URL) -> int:
    return (443 if url.scheme == "https" else 80) if url.port is None else url.port


def _literal_address(host: str) -> IPv4Address | IPv6Address | None:
    if host.rstrip(".").rpartition(".")[2] == "localhost":
        return IPv4Address("127.0.0.1")
    try:
        # inet_aton also reads forms like 2130706433 and 0x7f.1, as a resolver would.
        return ip_address(host if ":" in host else socket.inet_aton(host))
    except (OSError, ValueError):
        return None


def _check_address(address: IPv4Address | IPv6Address) -> None:
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    if any(address in network for network in settings.TIENLEN_WEBHOOK_ALLOW):
        return
    public = (
        address.is_global
        and not address.is_multicast
        and (address.version == 4 or address in _GLOBAL_UNICAST)
        and not any(address in network for network in _NOT_PUBLIC)
    )
    if not public:
        raise Refused(say("Notices reach only public addresses, and this one is not."))
