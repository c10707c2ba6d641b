"""Each form of `EMAIL_URL`, and each kind of refusal, with a real server."""

import re
import ssl
from email import message_from_bytes

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from accounts.notices.delivery import attempts, couriers, http, smtp
from accounts.notices.models import Delivery
from tests.accounts.notices.mailboxes import smtp_server
from tests.harness.clients import PASSWORD
from tests.harness.processes import eventually
from tienlen_service.environment import mail_server


@pytest.fixture
def use(monkeypatch, settings):
    def use_url(url):
        monkeypatch.setenv("EMAIL_URL", url)
        for name, value in mail_server("EMAIL_URL").items():
            setattr(settings, name, value)

    return use_url


@pytest.fixture
def send(lan, worker, time):
    def send_one():
        lan.ok("PATCH", "/me", {"email": "lan@example.org", "password": PASSWORD})
        worker.run()
        return Delivery.objects.get()

    return send_one


@pytest.mark.parametrize(
    ("scheme", "option"),
    [("smtps", "ssl_context"), ("smtp+ssl", "ssl_context"), ("smtp+tls", "tls_context")],
)
@pytest.mark.parametrize("fault", [None, "another name", "an unknown authority"])
def test_tls_needs_a_certificate_for_the_host(
    scheme, option, fault, use, send, monkeypatch, tmp_path
):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    issuer = trustme.CA() if fault == "an unknown authority" else authority
    issuer.issue_cert("x.invalid" if fault == "another name" else "127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    passwords = []

    def sign_in(server, session, envelope, mechanism, given):
        passwords.append(given.password)
        return AuthResult(success=True)

    # aiosmtpd counts only STARTTLS as TLS.
    signing_in = {"authenticator": sign_in, "auth_require_tls": option == "tls_context"}
    with smtp_server(**{option: tls}, **signing_in) as mailbox:
        use(f"{scheme}://me:p%40ss@127.0.0.1:{mailbox.port}")
        delivery = send()

    expected = (0, [], "SSLCertVerificationError") if fault else (1, [b"p@ss"], "")
    assert (len(mailbox), passwords, delivery.error) == expected


def test_starttls_never_falls_back_to_plain_text(use, send):
    with smtp_server() as mailbox:
        use(f"smtp+tls://127.0.0.1:{mailbox.port}")
        assert (send().error, mailbox.attempts) == ("SMTPNotSupportedError", 0)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtps://mail.invalid", {"EMAIL_USE_SSL": True}),
        ("smtps://mail.invalid:465", {"EMAIL_USE_SSL": True, "EMAIL_PORT": 465}),
        ("smtps://mail.invalid:587", {"EMAIL_USE_TLS": True, "EMAIL_PORT": 587}),
        ("filemail:////var/mails", {"EMAIL_FILE_PATH": "/var/mails"}),
    ],
)
def test_what_a_url_means(monkeypatch, url, expected):
    monkeypatch.setenv("EMAIL_URL", url)
    found = mail_server("EMAIL_URL")
    assert {name: value for name, value in found.items() if value and "EMAIL_HOST" not in name} == {
        "EMAIL_BACKEND": found["EMAIL_BACKEND"],
        **expected,
    }


@pytest.mark.parametrize(
    ("command", "answer", "tried_again"),
    [
        ("RCPT", "550 No lan@example.org here", False),
        ("DATA", "554 Spam", False),
        ("MAIL", "553 Bad sender", False),
        ("RCPT", "450 Greylisted", True),
        ("DATA", "451 Later", True),
        ("MAIL", "530 Sign in first", True),
    ],
)
def test_only_a_passing_refusal_is_tried_again(
    command, answer, tried_again, use, send, time, caplog
):
    with smtp_server() as mailbox:
        use(f"smtp://127.0.0.1:{mailbox.port}")
        mailbox.answers[command] = answer
        assert send().response_status == int(answer[:3])
        mailbox.answers.clear()
        time.goes_by(seconds=6)

    assert (mailbox.attempts, len(mailbox)) == ((2, 1) if tried_again else (1, 0))
    assert answer[:3] in caplog.text
    assert "lan@example.org" not in caplog.text


def test_a_server_that_is_slow_to_accept_gets_the_mail_once(use, send, settings, time):
    with smtp_server() as mailbox:
        use(f"smtp://127.0.0.1:{mailbox.port}")
        settings.EMAIL_TIMEOUT, mailbox.accepts_after = 1, 1.2
        assert send().status == "delivered"
        time.goes_by(seconds=6)
    assert (mailbox.attempts, len(mailbox)) == (1, 1)


def test_an_attempt_that_outlasts_its_claim_renews_it(lan, use, worker, time, monkeypatch):
    monkeypatch.setattr(couriers, "RENEW_SECONDS", 0.02)
    with smtp_server() as mailbox:
        use(f"smtp://127.0.0.1:{mailbox.port}")
        mailbox.may_accept.clear()
        lan.ok("PATCH", "/me", {"email": "lan@example.org", "password": PASSWORD})
        worker.run(worker.queue.pop())
        attempts.deliver(delivery_id=Delivery.objects.get().id)
        time.jump(minutes=5)
        eventually(lambda: Delivery.objects.get().next_attempt_at > time.now, "a renewed claim")
        mailbox.may_accept.set()
        worker.run()
    assert (Delivery.objects.get().status, len(mailbox)) == ("delivered", 1)


def test_no_mail_is_queued_where_none_is_set_up(reader, lan, worker, settings):
    settings.TIENLEN_MAIL_IS_SET_UP, before = False, Delivery.objects.count()
    lan.post("/games", invite=["reader"], clock={"turn_seconds": 86400})
    worker.run()
    assert Delivery.objects.count() == before


def test_every_attempt_has_one_message_id_and_no_header_is_folded_at_its_colon(
    reader, lan, use, worker, time
):
    with smtp_server() as mailbox:
        use(f"smtp://127.0.0.1:{mailbox.port}")
        mailbox.answers["DATA"] = "451 Later"
        lan.post("/games", invite=["reader"], clock={"turn_seconds": 86400})
        worker.run()
        mailbox.answers.clear()
        time.goes_by(seconds=6)
        lan.post("/games", invite=["reader"], clock={"turn_seconds": 86400})
        worker.run()

    refused, accepted, another = (message_from_bytes(raw)["Message-ID"] for raw in mailbox.raw)
    assert refused == accepted != another
    headers = mailbox.raw[1].partition(b"\r\n\r\n")[0]
    assert re.search(rb"\r\nList-Unsubscribe: <http\S+>\r\n", headers)
    assert b":\r\n" not in headers.replace(b": \r\n", b":\r\n")


def test_a_private_authority_is_trusted_as_well_as_the_public_ones(monkeypatch, tmp_path):
    trustme.CA(organization_name="Home").cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    for context in (http._tls.__wrapped__(), smtp.Backend().ssl_context):
        subjects = str([authority["subject"] for authority in context.get_ca_certs()])
        assert "'Home'" in subjects
        assert "ISRG Root X1" in subjects
