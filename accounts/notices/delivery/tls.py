"""Whose certificates the service trusts: for webhooks, push services and mail servers."""

import ssl

import certifi


def client_context() -> ssl.SSLContext:
    """Trusts the system's authorities and `SSL_CERT_FILE`, and always the public ones too.

    Left to itself, OpenSSL takes that file instead of the public authorities.
    """
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
