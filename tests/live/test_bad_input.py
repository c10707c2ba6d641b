"""Bad input gets a problem answer with its code, from the real server, and changes nothing."""

import json

import pytest

from tests.helpers import at, refused

MALFORMED, INVALID, TOO_LARGE = (400, "malformed"), (400, "invalid"), (413, "too_large")


@pytest.fixture(scope="module")
def me(service):
    return service.guest()


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b'{"stake": 1', MALFORMED),
        (b"stake=1", MALFORMED),
        (b'{"stake": NaN}', MALFORMED),
        (b'{"stake": 1, "stake": 2}', MALFORMED),
        (b'{"client_seed": "\xff\xfe"}', MALFORMED),
        (b'{"client_seed": "a\0"}', MALFORMED),
        (b'{"stake": ' + b"9" * 5000 + b"}", MALFORMED),
        (b'{"options": ' + b"[" * 20 + b"]" * 20 + b"}", MALFORMED),
        (b"[" * 60000, MALFORMED),
        (b'{"options": ' + b"[" * 19 + b"]" * 19 + b"}", INVALID),
        (b"[]", INVALID),
        (b"null", INVALID),
        (b'"text"', INVALID),
        (b'{"stake": true}', INVALID),
        (b'{"stake": 1e999}', INVALID),
        (b'{"stake": ' + b"9" * 400 + b"}", INVALID),
        (rb'{"client_seed": "a\u0000"}', INVALID),
        (rb'{"client_seed": "\ud800"}', INVALID),
        (rb'{"invite": ["\u0000"]}', INVALID),
        (rb'{"invite": ["\udfff"]}', INVALID),
        (rb'{"\ud800": 1}', INVALID),
        (rb'{"options": {"\ud800": "\u0000"}}', INVALID),
        (rb'{"expires_at": "\ud800"}', INVALID),
        (b'{"expires_at": 5}', INVALID),
        (b'{"client_seed": "' + b"x" * 65536 + b'"}', TOO_LARGE),
    ],
    ids=lambda value: value[:30] if isinstance(value, bytes) else "",
)
@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "k"}], ids=["plain", "keyed"])
def test_bad_bodies(me, body, expected, headers):
    assert refused(me.http.post("/games", content=body, headers=headers)) == expected
    assert me.get("/games?mine=true")["results"] == []


@pytest.mark.parametrize(
    ("method", "path", "expected"),
    [
        ("GET", "/nothing", (404, "not_found")),
        ("GET", "/games/not-an-id", (404, "not_found")),
        ("GET", "/players/%00", (404, "not_found")),
        ("GET", "/players/%ff%0a", (404, "not_found")),
        ("GET", "/games?player=%00", INVALID),
        ("GET", "/games?limit=" + "9" * 5000, INVALID),
        ("GET", "/games?limit=1&limit=2", INVALID),
        ("GET", "/games?cursor=%ff.%00", INVALID),
        ("GET", "/me/ledger?since=0001-01-01T00:00:00%2B23:59", INVALID),
        ("GET", "/games?" + "a=1&" * 2000, MALFORMED),
        ("GET", "/me?typo=1", INVALID),
        ("DELETE", "/games", (405, "method_not_allowed")),
        ("POST", "/openapi.json", (405, "method_not_allowed")),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_bad_urls(me, method, path, expected):
    assert refused(me.call(method, path)) == expected


@pytest.mark.parametrize(
    "content_type",
    ["application/x-www-form-urlencoded", "multipart/form-data", "text/plain; charset=hex"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_however_it_is_sent(service, content_type, encoding):
    body = json.dumps({"client_seed": "chúc may mắn"}, ensure_ascii=False).encode(encoding)
    headers = {"Content-Type": content_type, "Accept": "text/html"}
    answer = service.guest().http.post(
        "/games/", content=iter([body[:9], body[9:]]), headers=headers
    )
    assert answer.json()["seats"][0]["client_seed"] == "chúc may mắn"


def test_a_chunked_body_has_the_same_limit_and_a_record_a_larger_one(me):
    assert refused(me.http.post("/games", content=iter([b" " * 9000] * 8))) == TOO_LARGE
    assert not me.http.post("/verify", content=b" " * 1_000_000 + b"{}").json()["valid"]
    assert refused(me.http.post("/verify", content=b" " * (2**20 + 1))) == TOO_LARGE
    assert refused(me.http.post("/verify", content=b"[" + b"0," * 40_000 + b"0]")) == TOO_LARGE


def test_an_unknown_host_is_refused(me):
    assert refused(me.http.get("/me", headers={"Host": "other.invalid"})) == MALFORMED


def test_head_does_not_wait_on_a_stream(service):
    me = service.guest()
    assert me.call("HEAD", at(me.post("/games"), "/stream")).status_code == 200


@pytest.mark.parametrize("chunked", [False, True])
def test_an_offer_to_upgrade_is_declined_and_the_body_still_read(service, chunked):
    guest, body = service.guest(), b'{"private": true}'
    guest.http.headers.update({"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c"})
    for _ in ("a new connection", "one kept alive"):
        assert guest.http.post("/games", content=iter([body]) if chunked else body).json()[
            "private"
        ]


def test_the_front_s_own_refusals_are_like_any_other(me):
    answer = me.http.post("/games", content=b" " * 70000, headers={"Accept-Language": "vi"})
    assert answer.json()["detail"] == "Nội dung gửi lên lớn hơn 64 KiB."
    assert (answer.headers["Vary"], len(answer.headers["X-Request-ID"])) == ("origin", 16)
