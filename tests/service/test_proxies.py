"""Whose forwarded headers are believed, and what a wrongly set-up proxy is told."""

import asyncio
from ipaddress import ip_network

import pytest
from django.test import Client

from tienlen_service.front.proxies import behind_proxies

CALLER, CLAIMED, PROXY = "198.51.100.1", "192.0.2.66", "10.0.0.2"


@pytest.fixture
def https(settings):
    settings.TIENLEN_PUBLIC_URL, settings.SECURE_SSL_REDIRECT = "https://example.org:8443", True
    settings.SECURE_SSL_HOST = "example.org:8443"


def seen_as(peer, *forwarded_for):
    headers = [(b"x-forwarded-for", hops.encode()) for hops in forwarded_for]
    seen = []

    async def app(scope, receive, send):
        seen.append(scope["client"][0])

    scope = {"type": "http", "client": (peer, 1), "headers": headers}
    asyncio.run(behind_proxies(app)(scope, None, None))
    return seen[0]


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "caller"),
    [
        ("127.0.0.1", [CALLER], CALLER),
        ("::1", [f"{CLAIMED}, {CALLER}"], CALLER),
        ("127.0.0.1", [CLAIMED, CALLER], CALLER),
        pytest.param("127.0.0.1", [f"{CLAIMED}, 127.0.0.1"], "127.0.0.1", id="through a tunnel"),
        pytest.param(CALLER, [CLAIMED], CALLER, id="from outside"),
    ],
)
def test_an_https_site_believes_only_what_a_loopback_proxy_adds(https, peer, forwarded_for, caller):
    assert seen_as(peer, *forwarded_for) == caller


def test_a_plain_http_site_believes_nobody():
    assert seen_as("127.0.0.1", CLAIMED) == "127.0.0.1"


def test_listed_proxies_replace_loopback_and_may_form_a_chain(https, settings):
    settings.TIENLEN_TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    assert seen_as(PROXY, f"{CLAIMED}, {CALLER}, 10.0.0.3") == CALLER
    assert seen_as("127.0.0.1", CLAIMED) == "127.0.0.1"


@pytest.mark.parametrize(
    ("headers", "believed", "named"),
    [
        ({}, False, "must set X-Forwarded-Proto"),
        ({"X-Forwarded-Proto": "http", "Sec-Fetch-Site": "none"}, False, "X-Forwarded-Proto to"),
        ({"X-Forwarded-Proto": "https"}, False, f"does not trust the proxy at {PROXY}"),
        ({"X-Forwarded-Proto": "https"}, True, "must set X-Forwarded-For"),
    ],
)
def test_a_wrong_proxy_is_named(https, headers, believed, named):
    answer = Client(REMOTE_ADDR=PROXY, HTTP_HOST="localhost").get(
        "/new", headers=headers, secure=believed
    )
    assert answer.status_code == 400
    assert named in answer.json()["detail"]


def test_a_caller_who_came_by_http_is_sent_to_the_public_address(https):
    answer = Client(HTTP_HOST="localhost").get("/new", headers={"X-Forwarded-Proto": "http"})
    assert (answer.status_code, answer.url) == (301, "https://example.org:8443/new")
