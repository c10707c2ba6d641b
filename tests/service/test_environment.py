"""Settings as people write them: each is understood, or refused by name with no secret shown."""

import ssl
import unicodedata

import certifi
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage
from kombu import Connection
from redis import ConnectionPool

from tienlen_service import environment as env

PUNYCODE = "tiếnlên.example".encode("idna").decode()


def sender(name):
    return env.mail_sender(name, "")


@pytest.fixture
def read(monkeypatch):
    def read_as(parse, value, **options):
        monkeypatch.setenv("SETTING", value)
        return parse("SETTING", **options)

    return read_as


@pytest.mark.parametrize(
    ("parse", "written", "meant"),
    [
        (env.public_url, "http://tiếnlên.example", f"http://{PUNYCODE}"),
        (
            env.public_url,
            unicodedata.normalize("NFD", "http://TIẾNLÊN.example"),
            f"http://{PUNYCODE}",
        ),
        (env.public_url, " HTTPS://Example.org:443/\r", "https://example.org"),
        (env.public_url, "https://[0::1]:8443", "https://[::1]:8443"),
        (env.hosts, "https://a.example.org/, B.example:8000", ["a.example.org", "b.example"]),
        (env.hosts, ".tiếnlên.example ::1 [::2]:80 *", [f".{PUNYCODE}", "[::1]", "[::2]", "*"]),
        (env.origins, "HTTPS://tiếnlên.example:443/", [f"https://{PUNYCODE}"]),
        (env.origins, "capacitor://localhost,*", ["capacitor://localhost", "*"]),
        (env.is_on, "OFF", False),
        (env.is_on, "", True),
        (sender, '"Tien Len, Ha Noi" <a@example.org>', '"Tien Len, Ha Noi" <a@example.org>'),
        (sender, "TP. HCM <a@example.org>", '"TP. HCM" <a@example.org>'),
        (sender, "Tiến Lên <a@tiếnlên.example>", f"Tiến Lên <a@{PUNYCODE}>"),
    ],
)
def test_understood(read, parse, written, meant):
    assert read(parse, written) == meant
    if parse is sender:
        assert EmailMessage(from_email=meant, to=["b@example.org"]).message().as_bytes().isascii()


@pytest.mark.parametrize(
    ("parse", "written"),
    [
        (env.database, "postgres://tl:hush/cd+e=@host/tl"),
        (env.database, "postgres://tl:123/hush@host/tl"),
        (env.database, "postgres://tl:123?hush@host/tl"),
        (env.database, "postgres://tl:123#hush@host/tl"),
        (env.database, "postgres://tl:hush@host:port/tl"),
        (env.database, "postgres://tl:hush@host"),
        (env.database, "postgres://tl:hush@host/tl?schema=public"),
        (env.database, "sqlite://tienlen.sqlite3"),
        (env.database, "sqlite://"),
        (env.redis_url, "redis://:hush/x@host"),
        (env.redis_url, "redis://:hush@host/zero"),
        (env.redis_url, "redis://:hush@host?ssl_cert_reqs=required"),
        (env.redis_url, "rediss://:hush@host?ssl_cert_reqs=maybe"),
        (env.redis_url, "rediss://:hush@host?colour=red"),
        (env.mail_server, "smtps://me:hush/x@host"),
        (env.mail_server, "smtps://me:hushế@host"),
        (env.mail_server, "smtp://me:hush@host:465"),
        (env.mail_server, "smtp://me:hush@host?tls=true"),
        (env.mail_server, "smtp://"),
        (env.public_url, "https://me:hush@example.org"),
        (env.public_url, "https://example.org:https"),
        (env.public_url, "https://example.org?hush"),
        (env.public_url, "https://[::1"),
        (env.public_url, "https://my site.example"),
        (env.hosts, "*.example.org"),
        (env.hosts, "example.org/cards"),
        (env.hosts, "a.example;b.example"),
        (env.is_on, "of"),
        (env.certificate_file, __file__),
        (env.certificate_file, "/no/such/file"),
        (sender, "Tien Len, Ha Noi <club@example.org>"),
        (sender, "Tien Len"),
        (sender, "club@"),
        (sender, "Club <club@example.org"),
        (sender, "tiến@example.org"),
        (sender, "a@example.org\nBcc: b@example.org"),
    ],
)
def test_refused(read, parse, written):
    with pytest.raises(ImproperlyConfigured, match=r"\ASETTING must .*\.\Z") as refusal:
        read(parse, written)
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "meant"),
    [
        ("POSTGRES://tl:Zq7x%2Fcd+e=@host/tl", {"PASSWORD": "Zq7x/cd+e=", "HOST": "host"}),
        ("postgres://a:1,b:2/tl", {"HOST": "a,b", "PORT": "1,2"}),
        ("postgres:///tl?host=/run/postgresql", {"OPTIONS": {"host": "/run/postgresql"}}),
        ("sqlite:////home/a@b/tl.db", {"NAME": "/home/a@b/tl.db"}),
    ],
)
def test_databases(read, url, meant):
    assert meant.items() <= read(env.database, url).items()


@pytest.mark.parametrize("query", ["", "?ssl_cert_reqs=CERT_REQUIRED", "?ssl_cert_reqs=required"])
def test_celery_and_the_rate_limits_read_a_redis_url_alike(read, query):
    url = read(env.redis_url, f"rediss://:a;b@host/1{query}", private_authority="ca.pem")
    limits, broker = ConnectionPool.from_url(url).make_connection(), Connection(url)
    assert limits.cert_reqs == broker.ssl["ssl_cert_reqs"] == ssl.CERT_REQUIRED
    assert limits.ca_certs == broker.ssl["ssl_ca_certs"] == certifi.where()
    assert limits.password == broker.password == "a;b"


def test_a_mail_password_is_sent_only_after_starttls(read):
    assert read(env.mail_server, "smtp://me:hush@host")["EMAIL_USE_TLS"]
    assert "EMAIL_USE_TLS" not in read(env.mail_server, "smtp://host")
