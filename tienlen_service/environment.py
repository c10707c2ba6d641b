"""Reads settings from environment variables, as people write them.

A value is understood, or refused in one line that names its variable. No refusal quotes a URL,
which may hold a password.
"""

import ipaddress
import os
import re
import ssl
from email.errors import HeaderParseError, ObsoleteHeaderDefect
from email.headerregistry import Address, HeaderRegistry
from typing import Any
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

import certifi
import environ
import idna
from django.core.exceptions import ImproperlyConfigured

_DEFAULT_PORTS = {"http": 80, "https": 443}
_STARTTLS_PORTS = (25, 587, 2525, 2587)
_IMPLICIT_TLS_PORT = 465
_ENCODE = "with any / ? # @ [ ] in the user or password percent-encoded (/ is %2F)"
# Django takes these itself, and gives the other options to libpq.
_DJANGO_OPTIONS = ("assume_role", "isolation_level", "prepare_threshold", "server_side_binding")


def _refusal(name: str, rule: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} must {rule}.")


# Plain values


def text(name: str, default: str = "") -> str:
    # Not environ's, which would read a value that starts with "$" as another variable's name.
    return os.environ.get(name, "").strip() or default


def _words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def choice(name: str, default: str, *others: str) -> str:
    """In any letter case."""
    for option in (default, *others):
        if option.lower() == text(name, default).lower():
            return option
    raise _refusal(name, f"be one of: {', '.join((default, *others))}")


def is_on(name: str) -> bool:
    """On unless it is switched off."""
    return choice(name, "on", "off", "true", "false", "1", "0") in ("on", "true", "1")


def seconds(name: str, default: str, most: int) -> float:
    try:
        if 0 <= (number := float(text(name, default))) <= most:
            return number
    except ValueError:
        pass
    raise _refusal(name, f"be a number of seconds from 0 to {most}")


def networks(name: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    try:
        return [ipaddress.ip_network(cidr, strict=False) for cidr in _words(name)]
    except ValueError:
        raise _refusal(name, "list IP addresses, or networks like 10.0.0.0/8") from None


def certificate_file(name: str) -> str:
    """OpenSSL would ignore one that it cannot read."""
    if path := text(name):
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(path)
        except OSError:
            raise _refusal(name, "name a readable file of PEM certificates") from None
    return path


# The service's own addresses


def public_url(name: str) -> str:
    try:
        return text(name) and _origin(text(name), "http", "https")
    except ValueError:
        raise _refusal(name, "look like https://tienlen.example.org, with no path") from None


def origins(name: str) -> list[str]:
    try:
        return [word if word == "*" else _origin(word) for word in _words(name)]
    except ValueError:
        raise _refusal(name, "be *, or list origins like https://example.org") from None


def hosts(name: str) -> list[str]:
    """As Django matches them: with no scheme or port, and a leading dot for all subdomains."""
    try:
        return [_host_pattern(word) for word in _words(name)]
    except ValueError:
        raise _refusal(
            name, "list hosts like a.example.org, or .example.org for a whole domain"
        ) from None


def host_of(url: str) -> str:
    """As a browser sends it.

    >>> host_of("https://TiếnLên.example:8443"), host_of("http://[0::1]")
    ('xn--tinln-ksa0754c.example', '[::1]')
    """
    return _ascii_host(urlsplit(url).hostname or "")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _ascii_host(host: str) -> str:
    if ":" in host:
        return f"[{ipaddress.IPv6Address(host)}]"
    encoded = host.lower() if host.isascii() else idna.encode(host, uts46=True).decode()
    if not re.fullmatch(r"([a-z0-9-]+\.)*[a-z0-9-]+\.?", encoded):
        raise ValueError("not a host name")
    return encoded.removesuffix(".")


def _origin(url: str, *schemes: str) -> str:
    """As in a browser's `Origin` header. With no `schemes`, an app's own is allowed too."""
    parts = urlsplit(url)
    if not parts.scheme or (schemes and parts.scheme not in schemes):
        raise ValueError("wrong scheme")
    if "@" in parts.netloc or parts.path.strip("/") or parts.query or parts.fragment:
        raise ValueError("more than an origin")
    port = "" if parts.port in (None, _DEFAULT_PORTS.get(parts.scheme)) else f":{parts.port}"
    return f"{parts.scheme}://{host_of(url)}{port}"


def _host_pattern(word: str) -> str:
    if word == "*":
        return word
    if word.startswith("."):
        return f".{_ascii_host(word[1:])}"
    if "://" in word:
        return host_of(_origin(word))
    if word.count(":") > 1 and "[" not in word:
        return _ascii_host(word)
    return host_of(_origin(f"http://{word}"))


# The servers that it uses


def _server_url(name: str, *schemes: str) -> SplitResult:
    """Raises ValueError if a password's own punctuation has cut the URL in the wrong places."""
    scheme, separator, _ = text(name).lower().partition("://")
    if not separator or scheme not in schemes:
        raise _refusal(name, f"start with one of: {'://, '.join(schemes)}://")
    parts = urlsplit(text(name))
    cut_short = "@" in parts.path or ("@" in parts.query and not parts.path)
    if "#" in text(name) or (parts.netloc and cut_short):
        raise ValueError("unencoded punctuation")
    return parts


def _joined(parts: SplitResult) -> str:
    # Not `geturl`, which drops the slashes before an empty host.
    return f"{parts.scheme}://{parts.netloc}{parts.path}?{parts.query}".removesuffix("?")


def database(name: str) -> dict[str, Any]:
    """An entry of Django's `DATABASES`, or an empty one if the variable is not set."""
    if not text(name):
        return {}
    try:
        parts = _server_url(name, "postgres", "postgresql", "sqlite")
        if parts.scheme == "sqlite" and (parts.netloc or parts.path in ("", "/", "/:memory:")):
            raise _refusal(name, "name a file, like sqlite:////var/lib/tienlen/tienlen.sqlite3")
        config: dict[str, Any] = environ.Env.db_url_config(_joined(parts))
        if not (config["NAME"] or "service" in config.get("OPTIONS", {})):
            raise ValueError("no database")
    except ValueError:
        raise _refusal(name, f"look like postgres://user:password@host/name, {_ENCODE}") from None
    if parts.scheme != "sqlite":
        _check_postgresql_options(name, config.get("OPTIONS", {}))
    return config


def _check_postgresql_options(name: str, options: dict[str, Any]) -> None:
    # Imported here, as is redis below, to spare the memory of a service that uses neither.
    from psycopg import ProgrammingError
    from psycopg.conninfo import make_conninfo

    try:
        make_conninfo(**{key: options[key] for key in options if key not in _DJANGO_OPTIONS})
    except ProgrammingError:
        raise _refusal(name, "have only PostgreSQL's own options, such as sslmode") from None


def redis_url(name: str, *, private_authority: str = "") -> str:
    """In a spelling that Celery and redis-py read alike."""
    if not text(name):
        return ""
    from redis import ConnectionPool, RedisError

    try:
        parts = _server_url(name, "redis", "rediss")
        if parts.port == 0 or not re.fullmatch("/?[0-9]*", parts.path):
            raise ValueError("bad port or database number")
    except ValueError:
        raise _refusal(name, f"look like redis://:password@host:6379/0, {_ENCODE}") from None
    options = dict(parse_qsl(parts.query))
    if parts.scheme == "rediss":
        # Left to itself, Celery checks no certificate. Only it knows the spelling CERT_REQUIRED.
        checking = options.get("ssl_cert_reqs", "required")
        options["ssl_cert_reqs"] = checking.lower().removeprefix("cert_")
        if private_authority:
            # OpenSSL then trusts that in place of the public ones, which this adds back.
            options.setdefault("ssl_ca_certs", certifi.where())
    # To Celery, a semicolon separates several brokers.
    url = _joined(parts._replace(query=urlencode(options))).replace(";", "%3B")
    try:
        # This checks the options, and does not connect yet.
        ConnectionPool.from_url(url).make_connection()
    except (TypeError, ValueError, RedisError):
        raise _refusal(
            name, "have only options that redis-py knows, and ssl_ ones only with rediss://"
        ) from None
    return url


def mail_server(name: str) -> dict[str, Any]:
    """Django's `EMAIL_` settings, or none if the variable is not set."""
    if not text(name):
        return {}
    try:
        parts = _server_url(name, *environ.Env.EMAIL_SCHEMES)
        if parts.scheme.startswith("smtp") and not parts.hostname:
            raise ValueError("no host")
        scheme = _mail_scheme(parts)
    except ValueError:
        raise _refusal(name, f"look like smtps://user:password@host, {_ENCODE}") from None
    config = dict(environ.Env.email_url_config(_joined(parts._replace(scheme=scheme))))
    if config.pop("OPTIONS", None):
        raise _refusal(name, "have no options: smtps:// means TLS, and smtp+tls:// STARTTLS")
    if parts.port == _IMPLICIT_TLS_PORT and scheme in ("smtp", "smtp+tls"):
        raise _refusal(name, f"start with smtps:// for port {_IMPLICIT_TLS_PORT}")
    if not f"{config['EMAIL_HOST_USER']}{config['EMAIL_HOST_PASSWORD']}".isascii():
        raise _refusal(name, "have a user and a password in ASCII, as smtplib sends no other")
    if scheme.startswith("smtp"):
        config["EMAIL_BACKEND"] = "accounts.notices.delivery.smtp.Backend"
    return config


def _mail_scheme(parts: SplitResult) -> str:
    """To django-environ, smtp+ssl is TLS from the first byte, and smtp+tls is STARTTLS."""
    port = parts.port
    if parts.scheme == "smtps":
        return "smtp+tls" if port in _STARTTLS_PORTS else "smtp+ssl"
    if parts.scheme == "smtp" and parts.password:
        return "smtp+tls"
    return parts.scheme


def mail_sender(name: str, default: str) -> str:
    if not text(name):
        return default
    try:
        header: Any = HeaderRegistry()("From", text(name))
        (sender,) = header.addresses
        # An unquoted full stop in a name is obsolete, but has only one meaning.
        faults = [fault for fault in header.defects if not isinstance(fault, ObsoleteHeaderDefect)]
        if faults or not sender.username or not sender.username.isascii():
            raise ValueError("not an address")
        return str(Address(sender.display_name, sender.username, _ascii_host(sender.domain)))
    # The parser raises the last two for some unfinished addresses.
    except (ValueError, HeaderParseError, IndexError, AttributeError):
        raise _refusal(
            name,
            'be one address, like "Tien Len, Ha Noi" <club@example.org>, with the name in '
            "double quotes if it has a comma",
        ) from None
